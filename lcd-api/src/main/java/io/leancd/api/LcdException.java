package io.leancd.api;

/**
 * A failure whose message is written for the user: it names the cause and, if any, the remedy.
 *
 * <p>A remedy, here or in a {@link Monitor}'s messages, has a setting in back quotes, as {@code
 * `key`} or {@code `key=value`}. A front end may spell that in its own way, as the command line
 * does with its flags.
 */
public class LcdException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LcdException(String message) {
    super(message);
  }

  public LcdException(String message, Throwable cause) {
    super(message, cause);
  }
}
