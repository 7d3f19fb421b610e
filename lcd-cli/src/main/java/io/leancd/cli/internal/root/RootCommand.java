package io.leancd.cli.internal.root;

import io.leancd.api.BadInputException;
import io.leancd.cli.internal.Failures;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.FlagSpelling;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Terminal;
import io.leancd.cli.internal.VectorModule;
import io.leancd.cli.internal.describe.DatasetsCommand;
import io.leancd.cli.internal.describe.InspectCommand;
import io.leancd.cli.internal.report.ReportCommand;
import io.leancd.cli.internal.train.TrainCommand;
import io.leancd.cli.internal.train.TuneCommand;
import io.leancd.cli.internal.use.CheckCommand;
import io.leancd.cli.internal.use.ContactsCommand;
import io.leancd.cli.internal.use.EvaluateCommand;
import io.leancd.cli.internal.use.ExportCommand;
import io.leancd.cli.internal.use.ImportCommand;
import io.leancd.cli.internal.use.ImputeCommand;
import io.leancd.cli.internal.use.PredictCommand;
import io.leancd.cli.internal.use.ReconstructCommand;
import io.leancd.cli.internal.use.SampleCommand;
import io.leancd.cli.internal.use.ScoreCommand;
import io.leancd.cli.internal.use.TransformCommand;
import io.leancd.core.Lcd;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** {@code lcd} itself: finds the command, runs it, and reports its failure. */
@Command(
    name = "lcd",
    description = "Trains and uses restricted Boltzmann machines, by Lean Contrastive Divergence.",
    synopsisSubcommandLabel = "COMMAND",
    abbreviateSynopsis = true,
    footer = {
      "",
      "'lcd COMMAND --help' lists a command's options.",
      "Exit codes: 0 done; 2 bad usage, settings or input; 1 anything else."
    })
public final class RootCommand implements LcdCommand.Parent {
  private final Terminal terminal;
  private List<Flag> flagsInUse = List.of();

  @Option(
      order = LcdCommand.LAST,
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // picocli reads it
  private boolean help;

  @Option(
      order = LcdCommand.LAST,
      names = {"-V", "--version"},
      description = "Show the version and the kernels in use.")
  private boolean version;

  @Option(
      order = LcdCommand.LAST,
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of a failure.")
  private boolean debug;

  private RootCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Every command, in the order of the help. */
  static List<LcdCommand> commands() {
    List<LcdCommand> commands = new ArrayList<>();
    commands.add(new TrainCommand());
    commands.add(new TuneCommand());
    commands.add(new InspectCommand());
    commands.add(new DatasetsCommand());
    commands.add(new EvaluateCommand());
    commands.add(new TransformCommand());
    commands.add(new ReconstructCommand());
    commands.add(new ScoreCommand());
    commands.add(new ContactsCommand());
    commands.add(new CheckCommand());
    commands.add(new SampleCommand());
    commands.add(new ImputeCommand());
    commands.add(new PredictCommand());
    commands.add(new ImportCommand());
    commands.add(new ExportCommand());
    commands.add(new ReportCommand());
    commands.add(new BenchCommand());
    commands.add(new PluginsCommand());
    commands.add(new CompletionCommand());
    return commands;
  }

  /** Runs a command line and returns its exit code. */
  public static int execute(Terminal terminal, String... args) {
    return execute(terminal, commands(), args);
  }

  public static int execute(Terminal terminal, List<LcdCommand> commands, String... args) {
    RootCommand root = new RootCommand(terminal);
    try {
      return root.dispatch(commands, args);
    } catch (RuntimeException | Error thrown) {
      Throwable failure =
          thrown instanceof ExecutionException && thrown.getCause() != null
              ? thrown.getCause()
              : thrown;
      String message =
          Failures.telling(failure) instanceof ParameterException usage
              ? OptionAdvice.describe(usage)
              : root.spelling().of(Failures.describe(failure));
      terminal.err().println("lcd: " + Failures.oneLine(message));
      if (root.debug) {
        failure.printStackTrace(terminal.err());
      }
      return Failures.exitCode(failure);
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  private int dispatch(List<LcdCommand> commands, String[] args) {
    for (String arg : args) {
      if (arg.indexOf('\uFFFD') >= 0) {
        throw new BadInputException(
            "Java could not decode the argument '%s'. %s".formatted(arg, Failures.localeAdvice()));
      }
    }
    CommandLine line = commandLine(commands, List.of(args)::contains);
    ParseResult parsed = line.parseArgs(args);
    if (parsed.hasSubcommand()
        && parsed.subcommand().commandSpec().userObject() instanceof LcdCommand command) {
      flagsInUse = command.flags();
    }
    if (CommandLine.printHelpIfRequested(parsed)) {
      return 0;
    }
    if (version) {
      VectorModule.load();
      terminal
          .out()
          .println(
              "lcd %s (%s kernels, Java %s)"
                  .formatted(Lcd.version(), Lcd.backend(), Runtime.version()));
      return 0;
    }
    if (!parsed.hasSubcommand()) {
      line.usage(terminal.err());
      return Failures.BAD_INPUT;
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  /** Flags load their settings' classes, so only the commands that pass the test get theirs. */
  private CommandLine commandLine(List<LcdCommand> commands, Predicate<String> needsFlags) {
    CommandLine line = new CommandLine(this);
    for (LcdCommand command : commands) {
      CommandLine subcommand = new CommandLine(command);
      if (needsFlags.test(subcommand.getCommandName())) {
        command.flags().forEach(flag -> subcommand.getCommandSpec().addOption(flag.toOption()));
      }
      line.addSubcommand(subcommand);
    }
    return line.setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(30);
  }

  /** Every command with all of its options. */
  public static CommandLine completeCommandLine(Terminal terminal) {
    return new RootCommand(terminal).commandLine(commands(), name -> true);
  }

  /** Advice on another command, as to train otherwise, has the flags of that one. */
  @Override
  public FlagSpelling spelling() {
    return new FlagSpelling(
        () ->
            Flag.concat(
                flagsInUse,
                commands().stream().flatMap(command -> command.flags().stream()).toList()));
  }

  @Override
  public Terminal terminal() {
    return terminal;
  }
}
