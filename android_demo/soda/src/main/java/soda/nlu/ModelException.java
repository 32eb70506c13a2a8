package soda.nlu;

import org.jspecify.annotations.Nullable;

/** A model cannot be loaded. Unless a subclass says why, it is unreadable, or not a .soda or .tflite export. */
public class ModelException extends SodaException {
  private static final long serialVersionUID = 1;

  ModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
