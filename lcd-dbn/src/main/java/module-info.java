/** The trainers of deep belief networks and deep Boltzmann machines. */
module io.leancd.dbn {
  requires io.leancd.api;
  requires io.leancd.core;

  provides io.leancd.api.spi.Trainer with
      io.leancd.dbn.internal.DbmTrainer,
      io.leancd.dbn.internal.DbnTrainer;
}
