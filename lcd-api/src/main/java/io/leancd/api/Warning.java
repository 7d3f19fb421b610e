package io.leancd.api;

import java.io.Serializable;

/**
 * Something that the user should know and act on.
 *
 * @param code stays the same from release to release, for programs
 * @param message names the cause and a remedy, for people
 */
public record Warning(String code, String message) implements Serializable {
  public void tell(Monitor monitor) {
    monitor.warning(code, message);
  }
}
