package io.leancd.api.spi;

import io.leancd.api.BadInputException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plugins that a class loader offers, found by {@link ServiceLoader}. Thread-safe. */
public final class Plugins {
  private final ClassLoader loader;
  private final List<Plugin> added;
  private final Map<Class<?>, List<? extends Plugin>> found = new ConcurrentHashMap<>();

  private Plugins(ClassLoader loader, List<Plugin> added) {
    this.loader = loader;
    this.added = added;
  }

  /** The plugins on the class path that holds LCD. */
  public static Plugins installed() {
    return from(Objects.requireNonNull(Plugins.class.getClassLoader()));
  }

  public static Plugins from(ClassLoader loader) {
    return new Plugins(loader, List.of());
  }

  /** The installed plugins and those in these folders of jars. A jar may stand for a folder. */
  public static Plugins withJarsIn(List<Path> folders) {
    return PluginJars.load(folders);
  }

  /** These plugins and one more, which takes the place of an installed one of the same class. */
  public Plugins with(Plugin plugin) {
    return new Plugins(loader, Stream.concat(added.stream(), Stream.of(plugin)).toList());
  }

  /**
   * The plugins of one extension point, in order of name.
   *
   * @throws BadInputException if one fails to load, or two have the same name
   */
  public <P extends Plugin> List<P> all(Class<P> type) {
    return found.computeIfAbsent(type, unused -> discover(type)).stream().map(type::cast).toList();
  }

  public <P extends Plugin> Optional<P> find(Class<P> type, String name) {
    return all(type).stream().filter(plugin -> plugin.name().equals(name)).findFirst();
  }

  /**
   * The plugin with this name.
   *
   * @throws BadInputException listing the known names, if there is none
   */
  public <P extends Plugin> P named(Class<P> type, String name) {
    return find(type, name)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Unknown %s '%s'; choose one of %s, or add the jar that provides it."
                        .formatted(
                            kind(type),
                            name,
                            all(type).stream()
                                .map(Plugin::name)
                                .collect(Collectors.joining(", ")))));
  }

  /** An extension point's name in words, such as "step size policy". */
  public static String kind(Class<? extends Plugin> type) {
    return type.getSimpleName().replaceAll("(?<=.)(?=\\p{Upper})", " ").toLowerCase(Locale.ROOT);
  }

  private <P extends Plugin> List<P> discover(Class<P> type) {
    Map<Class<?>, P> byClass = new LinkedHashMap<>();
    // A module may load only the services that it uses, and any module may define one.
    Plugins.class.getModule().addUses(type);
    try {
      ServiceLoader.load(type, new NamingLoader(loader))
          .forEach(plugin -> byClass.put(plugin.getClass(), plugin));
    } catch (ServiceConfigurationError | LinkageError e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause();
      throw new BadInputException(
          "A %s failed to load (%s%s); mend or remove its jar."
              .formatted(kind(type), e.getMessage(), cause),
          e);
    }
    added.stream()
        .filter(type::isInstance)
        .forEach(plugin -> byClass.put(plugin.getClass(), type.cast(plugin)));
    Map<String, P> byName = new TreeMap<>();
    for (P plugin : byClass.values()) {
      P rival = byName.putIfAbsent(checkedName(type, plugin), plugin);
      if (rival != null && rival.isReplaceable()) {
        byName.put(plugin.name(), plugin);
      } else if (rival != null && !plugin.isReplaceable()) {
        throw new BadInputException(
            "Both %s and %s are the %s '%s'; remove or rename one."
                .formatted(
                    rival.getClass().getName(),
                    plugin.getClass().getName(),
                    kind(type),
                    plugin.name()));
      }
    }
    return List.copyOf(byName.values());
  }

  /** A class that cannot be linked is reported by the name of what it lacks, not by its own. */
  private static final class NamingLoader extends ClassLoader {
    NamingLoader(ClassLoader parent) {
      super(parent);
    }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      try {
        return super.loadClass(name);
      } catch (LinkageError e) {
        throw new ServiceConfigurationError(name, e);
      }
    }
  }

  /** Asks once for all that lists of plugins show, so that a failure there has a culprit. */
  private static String checkedName(Class<? extends Plugin> type, Plugin plugin) {
    try {
      Objects.requireNonNull(plugin.summary(), "no summary");
      Objects.requireNonNull(plugin.settings(), "no list of settings");
      return Objects.requireNonNull(plugin.name(), "no name");
    } catch (RuntimeException | LinkageError e) {
      throw new BadInputException(
          "The %s %s failed to load (%s); mend or remove its jar."
              .formatted(kind(type), plugin.getClass().getName(), e),
          e);
    }
  }
}
