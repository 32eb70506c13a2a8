package soda.nlu;

/** A model is in a format newer than this version of the library reads. */
public final class NewerModelException extends ModelException {
  private static final long serialVersionUID = 1;

  NewerModelException(String message) {
    super(message, null);
  }
}
