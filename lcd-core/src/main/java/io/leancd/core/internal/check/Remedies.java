package io.leancd.core.internal.check;

import io.leancd.api.Model;
import io.leancd.core.internal.io.ModelFormat;
import io.leancd.core.internal.update.UpdateRule;

/** What to try against each kind of fault, given how the model was made. */
record Remedies(String forShares, String forTooLittle, String forCopying) {
  static final Remedies FOR_ANY_TOOL =
      new Remedies(
          "do not use them in place of the rows, and train or sample their source for longer",
          "train their source for longer, or make it larger",
          "train their source for less long, or on more rows");

  /** For samples whose chains may simply have been too short. */
  Remedies afterShortChains() {
    return new Remedies(
        "the chains were short, so see whether the full `Check.judge()` finds the same, and if so "
            + forShares,
        forTooLittle,
        forCopying);
  }

  static Remedies of(Model model) {
    Remedies usual = forAnyRows(model);
    if (!ModelFormat.trainedWith(model, UpdateRule.SYMMETRIC.key())) {
      return usual;
    }
    String first = "leave out `symmetric` if a row is not as likely as its opposite, or else ";
    return new Remedies(first + usual.forShares, first + usual.forTooLittle, usual.forCopying);
  }

  private static Remedies forAnyRows(Model model) {
    String shares =
        model.layers().size() > 1
            ? "train for more `epochs` with `stack.trainer=renewed`, or train one layer with"
                + " `trainer=ptt`"
            : model.ladder().isEmpty()
                ? "train with `trainer=ptt`, leaving its other settings as they are"
                : "train for more `epochs`, with more `chains` and a larger `batch`";
    return new Remedies(
        model.bottom().hiddenType().isContinuous()
            ? shares + ", or with `hidden-type=binary`, whose bounded states grow fewer stray modes"
            : shares,
        "train for more `epochs`, or with more `hidden` units"
            + (model.bottom().visible().isContinuous() && !model.bottom().visible().hasOwnSigmas()
                ? " and a smaller `sigma`"
                : ""),
        "train for fewer `epochs`, add `weight-decay`, or use fewer `hidden` units");
  }
}
