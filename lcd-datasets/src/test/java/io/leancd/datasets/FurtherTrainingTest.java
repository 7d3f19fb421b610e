package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Model;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FurtherTrainingTest extends Fixture {
  private Path table(String name, String rows) {
    return file(name, "x,y\n" + rows.repeat(10));
  }

  private Model further(Model start, Path file, String... options) {
    return start.withMetadata(
        loader.forTraining(start, settings(file, options)).training().metadata());
  }

  @Test
  void rowsThatArePreparedAlreadyKeepTheModelsPreprocessing() {
    Path raw = table("raw.csv", "10,100\n30,300\n");
    Path prepared = table("prepared.csv", "-1,-1\n1,1\n");
    Model start = trainedOn(raw, "visible=gaussian");
    TrainingData data =
        loader.forTraining(start, settings(prepared, "preprocessed", "validation=" + prepared));
    assertThat(cells(data.training())[0]).containsExactly(-1, -1);
    assertThat(cells(data.validation().orElseThrow())[0]).containsExactly(-1, -1);
    assertThat(cells(later(further(start, prepared, "preprocessed"), raw))[0])
        .containsExactly(-1, -1);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aModelThatGoesOnInOtherUnitsExpectsThose() {
    Path small = table("small.csv", "1,2\n9,8\n");
    Path large = table("large.csv", "100,200\n900,800\n");
    Model model = further(trainedOn(small, "scale"), large, "range=0,1000");
    warnings.clear();
    assertThat(cells(later(model, large))[0]).containsExactly(0.1f, 0.2f);
    assertThat(warnings).isEmpty();
    later(model, small);
    assertThat(warnings).singleElement().asString().contains("trained on 100..900");
  }

  @Test
  void aColumnThatLeavesItsOwnRangeIsWarnedOf() {
    Model start = trainedOn(table("first.csv", "8,0\n18,100\n"), "scale");
    further(start, table("near.csv", "7,0\n19,100\n"));
    assertThat(warnings).isEmpty();
    further(start, table("shifted.csv", "23,0\n33,100\n"));
    assertThat(warnings).singleElement().asString().contains("x", "outside the range", "cut off");
  }
}
