package soda.nlu;

import org.jspecify.annotations.Nullable;

/** A .tflite model needs LiteRT, which the app lacks or this device cannot load. */
public final class MissingRuntimeException extends ModelException {
  private static final long serialVersionUID = 1;

  MissingRuntimeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
