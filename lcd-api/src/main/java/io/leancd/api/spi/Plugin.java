package io.leancd.api.spi;

import io.leancd.api.Setting;
import java.util.List;

/**
 * What every extension has. An implementation is listed in {@code META-INF/services} under its
 * extension point's name, has a public constructor without arguments, and keeps no state: a run's
 * state lives in the objects that it returns.
 */
public interface Plugin {
  /** The name by which settings choose it: lower case, with hyphens between words. */
  String name();

  /** One line for {@code lcd plugins}. */
  String summary();

  /** The settings that it reads. By convention its own keys begin with its name and a dot. */
  default List<Setting<?>> settings() {
    return List.of();
  }

  /**
   * Whether another plugin of this name takes this one's place. Those that a release adds say so,
   * since someone may have written their like.
   */
  default boolean isReplaceable() {
    return false;
  }
}
