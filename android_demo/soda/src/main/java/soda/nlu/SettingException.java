package soda.nlu;

/** An option is out of range, or names an intent or a slot that the model lacks. */
public final class SettingException extends SodaException {
  private static final long serialVersionUID = 1;

  SettingException(String message) {
    super(message, null);
  }
}
