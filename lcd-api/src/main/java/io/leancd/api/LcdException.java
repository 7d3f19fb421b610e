package io.leancd.api;

/** A failure whose message is written for the user: it names the cause and, if any, the remedy. */
public class LcdException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LcdException(String message) {
    super(message);
  }

  public LcdException(String message, Throwable cause) {
    super(message, cause);
  }
}
