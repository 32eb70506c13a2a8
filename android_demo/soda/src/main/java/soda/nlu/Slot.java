package soda.nlu;

import org.jspecify.annotations.Nullable;

/** A part of a sentence that fills a slot. */
public final class Slot {
  private final Fields fields;

  Slot(Fields fields) {
    this.fields = fields;
  }

  public String getName() {
    return fields.string("name");
  }

  /** Such as "destination", for the city that is one. */
  public @Nullable String getRole() {
    return fields.stringOrNull("role");
  }

  /** The caller's own {@code sentence.substring(getStart(), getEnd())}. */
  public String getText() {
    return fields.string("text");
  }

  /** The canonical form from the synonyms or a {@link ValueList}, or else the text. */
  public String getValue() {
    return fields.string("value");
  }

  /** Null if the slot has no kind, or its text could not be resolved. */
  public @Nullable Resolved getResolved() {
    return fields.objectOrNull("resolved", Resolved::new);
  }

  /** In UTF-16 units, as String and Spannable count. */
  public int getStart() {
    return fields.integer("start");
  }

  public int getEnd() {
    return fields.integer("end");
  }

  public float getConfidence() {
    return fields.float32("confidence");
  }

  /** Whether the user ruled this value out, as in "except the kitchen". */
  public boolean isNegated() {
    return fields.isTrue("negated");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slot && fields.equals(((Slot) other).fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    String typed = getResolved() == null ? "" : " (" + getResolved() + ")";
    String meaning = SlotLabel.spell(getName(), getRole()) + (isNegated() ? "!=" : "=") + getValue() + typed;
    return meaning + " at " + getStart() + ".." + getEnd();
  }
}
