package soda.nlu;

import org.jspecify.annotations.Nullable;

/** A model was cut off or changed after it was exported. */
public final class DamagedModelException extends ModelException {
  private static final long serialVersionUID = 1;

  DamagedModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
