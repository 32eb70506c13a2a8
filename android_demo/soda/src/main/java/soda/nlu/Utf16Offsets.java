package soda.nlu;

/** Turns the core's rising offsets in UTF-8 into a String's, in one pass over it. */
final class Utf16Offsets {
  private final String text;
  private int bytes;
  private int units;

  Utf16Offsets(String text) {
    this.text = text;
  }

  int ofByte(int offset) {
    while (bytes < offset) {
      char unit = text.charAt(units++);
      // Each half of a surrogate pair stands for two of its character's four bytes.
      bytes += unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3;
    }
    return units;
  }
}
