package example;

import io.leancd.api.Settings;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;

/** Reads and binarises a data file with lcd-datasets alone, and draws its first picture. */
public final class Read {
  private Read() {}

  public static void main(String[] args) {
    Settings settings =
        Settings.defaults()
            .with(DataSettings.PATH, args[0])
            .with(DataSettings.BINARIZE, "threshold");
    Data data = DataLoader.create().forTraining(settings).training();
    System.out.println(data.rows() + " rows; preprocessing: " + data.preprocessing());

    float[] row = new float[data.columns()];
    data.copyValues(0, row);
    int width = data.imageShape().orElseThrow().width();
    for (int cell = 0; cell < row.length; cell++) {
      System.out.print((row[cell] == 1 ? "#" : ".") + ((cell + 1) % width == 0 ? "\n" : ""));
    }
  }
}
