package io.leancd.api;

/** A setting, a file or a cell that the caller has to correct. */
public class BadInputException extends LcdException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
