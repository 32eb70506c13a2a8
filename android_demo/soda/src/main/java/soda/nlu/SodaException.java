package soda.nlu;

import org.jspecify.annotations.Nullable;

/** The base of every exception that SoDA throws on purpose. Its message names the cause and the cure. */
public class SodaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SodaException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
