package soda.nlu;

import org.jspecify.annotations.Nullable;

/** There is no such asset or file. */
public final class MissingModelException extends ModelException {
  private static final long serialVersionUID = 1;

  MissingModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
