package io.leancd.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.leancd.api.HiddenType;
import io.leancd.api.Model;
import io.leancd.api.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
  /** What each module may use of the others. Only lcd-dbn sees the engine's internals. */
  private static final Map<String, Set<String>> MAY_USE =
      Map.of(
          "api", Set.of(),
          "core", Set.of("api"),
          "bounds", Set.of("api"),
          "pdp", Set.of("api"),
          "linesearch", Set.of("api"),
          "datasets", Set.of("api"),
          "dbn", Set.of("api", "core", "core.internal"),
          "cli", Set.of("api", "core", "bounds", "pdp", "linesearch", "datasets", "dbn"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("io.leancd");

  /**
   * The modules in the checkout, but for those outside the default build, on which none depends.
   */
  static List<String> modules() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of(".."))) {
      return folders
          .filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
          .map(folder -> folder.getFileName().toString().replace("lcd-", ""))
          .filter(module -> !Set.of("spark", "benchmarks").contains(module))
          .sorted()
          .toList();
    }
  }

  /** ArchUnit passes over classes that it cannot read, and then every rule would hold. */
  @ParameterizedTest
  @MethodSource("modules")
  void everySourceFileWasImported(String module) throws IOException {
    Path sources = Path.of("../lcd-" + module + "/src/main/java");
    try (Stream<Path> files = Files.walk(sources)) {
      assertThat(
              files
                  .map(file -> sources.relativize(file).toString())
                  .filter(file -> file.endsWith(".java") && !file.endsWith("-info.java"))
                  .map(file -> file.replace(".java", "").replaceAll("[/\\\\]", ".")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("io.leancd." + module + "."))
          .allMatch(PRODUCT::contain);
    }
  }

  @ParameterizedTest
  @MethodSource("modules")
  void modulesKeepToTheirTable(String module) {
    assertThat(MAY_USE).containsKey(module);
    Set<String> allowed = new HashSet<>(MAY_USE.get(module));
    allowed.addAll(List.of(module, module + ".internal"));
    assertThat(
            PRODUCT.stream()
                .filter(type -> type.getName().startsWith("io.leancd." + module + "."))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("io.leancd."))
                .filter(use -> !allowed.contains(part(use.getTargetClass()))))
        .isEmpty();
  }

  private static String part(JavaClass type) {
    List<String> names = List.of(type.getPackageName().split("\\."));
    return names.get(2) + (names.contains("internal") ? ".internal" : "");
  }

  @Test
  void theApiNeedsNoLibrary() {
    classes()
        .that()
        .resideInAPackage("io.leancd.api..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.leancd.api..", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheKernelsUseTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.leancd.core.internal.kernel")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .check(PRODUCT);
  }

  @Test
  void nothingPrintsPastItsMonitorOrTerminal() {
    noClasses()
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(PRODUCT);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.leancd.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void stacksUseOneDoorToTheEngine() {
    noClasses()
        .that()
        .resideInAPackage("io.leancd.dbn..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.leancd.core.internal..")
                .and(not(resideInAPackage("io.leancd.core.internal.stages"))))
        .check(PRODUCT);
  }

  @Test
  void ourTrainersUseWhatAStrangerCan() {
    noClasses()
        .that()
        .resideInAPackage("io.leancd.core.internal.trainers")
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.leancd.core..")
                .and(not(resideInAPackage("io.leancd.core.internal.trainers"))))
        .check(PRODUCT);
  }

  /** These choose an implementation, or describe a type. All others ask what was chosen. */
  @Test
  void fewClassesKnowTheUnitType() {
    assertThat(usersOf(Units.Type.class)).containsExactlyInAnyOrder("Units", "UnitTypes");
    assertThat(usersOf(HiddenType.class))
        .containsExactlyInAnyOrder(
            "HiddenType",
            "UnitTypes",
            "Rbm",
            "ImportCommand",
            "BinaryHiddenLayer",
            "GaussianHiddenLayer",
            "ReluLayer",
            "DoubleReluLayer");
  }

  @Test
  void fewClassesKnowTheKindOfModel() {
    assertThat(usersOf(Model.Kind.class))
        .containsExactlyInAnyOrder(
            "Model", "ModelFormat", "PreparedModel", "DeepMachine", "EngineJob", "DbmTrainer");
  }

  /** The top-level classes that name one of an enum's constants, or switch on it. */
  private static Set<String> usersOf(Class<? extends Enum<?>> type) {
    return PRODUCT.get(type).getAccessesToSelf().stream()
        .filter(access -> access.getName().matches("[A-Z]+|ordinal"))
        .map(access -> access.getOriginOwner().getName().replaceAll(".*\\.|\\$.*", ""))
        .collect(Collectors.toSet());
  }

  @Test
  void publicSignaturesNameNoInternalType() {
    List<JavaClass> published =
        PRODUCT.stream()
            .filter(type -> !type.getPackageName().contains(".internal") && isVisible(type))
            .toList();
    assertThat(published).hasSizeGreaterThan(50);
    for (JavaClass type : published) {
      assertThat(
              Streams.concat(
                      type.getAllRawInterfaces().stream(),
                      type.getAllRawSuperclasses().stream(),
                      type.getMembers().stream()
                          .filter(ArchitectureTest::isVisible)
                          .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
                  .map(JavaClass::getName))
          .as(type.getName())
          .noneMatch(name -> name.contains(".internal."));
    }
  }

  private static boolean isVisible(HasModifiers element) {
    return !Collections.disjoint(
        element.getModifiers(), Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED));
  }
}
