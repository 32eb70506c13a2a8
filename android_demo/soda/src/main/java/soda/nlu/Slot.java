package soda.nlu;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a sentence that fills a slot. */
public final class Slot {
  private final SlotLabel label;
  private final int start;
  private final int end;
  private final float confidence;
  private final String text;
  private final String value;
  private final @Nullable Resolved resolved;

  Slot(String sentence, Utf16Offsets offsets, Reply reply, Description model) {
    label = model.slots.get(reply.nextInt());
    start = offsets.ofByte(reply.nextInt());
    end = offsets.ofByte(reply.nextInt());
    confidence = reply.nextFloat();
    text = sentence.substring(start, end);
    String canonical = reply.nextStringOrNull();
    value = canonical == null ? text : canonical;
    Kind kind = Kind.ofCode(reply.nextInt());
    resolved = kind == null ? null : new Resolved(kind, reply);
  }

  public String getName() {
    return label.getName();
  }

  /** Such as "destination", for the city that is one. */
  public @Nullable String getRole() {
    return label.getRole();
  }

  /** The caller's own {@code sentence.substring(getStart(), getEnd())}. */
  public String getText() {
    return text;
  }

  /** The canonical form from the synonyms or a {@link ValueList}, or else the text. */
  public String getValue() {
    return value;
  }

  /** Null if the slot has no kind, or its text could not be resolved. */
  public @Nullable Resolved getResolved() {
    return resolved;
  }

  /** In UTF-16 units, as String and Spannable count. */
  public int getStart() {
    return start;
  }

  public int getEnd() {
    return end;
  }

  public float getConfidence() {
    return confidence;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slot && fields().equals(((Slot) other).fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return label + "=" + value + (resolved == null ? "" : " (" + resolved + ")") + " at " + start + ".." + end;
  }

  private List<?> fields() {
    return Arrays.asList(label, start, end, confidence, text, value, resolved);
  }
}
