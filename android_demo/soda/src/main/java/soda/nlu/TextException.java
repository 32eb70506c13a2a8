package soda.nlu;

/** A sentence or a value is past a limit, or is not valid Unicode. */
public final class TextException extends SodaException {
  private static final long serialVersionUID = 1;

  TextException(String message) {
    super(message, null);
  }
}
