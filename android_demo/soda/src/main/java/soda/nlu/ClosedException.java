package soda.nlu;

/** A {@link Soda} was used after its {@link Soda#close}. */
public final class ClosedException extends SodaException {
  private static final long serialVersionUID = 1;

  ClosedException(String message) {
    super(message, null);
  }
}
