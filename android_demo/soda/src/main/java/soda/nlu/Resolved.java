package soda.nlu;

import org.jspecify.annotations.Nullable;

/** A typed value. It has either a number or text, according to its kind. */
public final class Resolved {
  private final Fields fields;

  Resolved(Fields fields) {
    this.fields = fields;
  }

  public Kind getKind() {
    return Kind.named(fields.string("kind"));
  }

  /** For a number, an ordinal, a percentage, money or a quantity; seconds for a duration. */
  public @Nullable Double getNumber() {
    Object value = fields.get("value");
    return value instanceof Double ? (Double) value : null;
  }

  /** ISO 8601 for a time, a date or an interval; an RFC 5545 rule for a recurrence. */
  public @Nullable String getIso() {
    Object value = fields.get("value");
    return value instanceof String ? (String) value : null;
  }

  /** ISO 4217 for money, and CLDR's name for a quantity's unit. Null if none was said. */
  public @Nullable String getUnit() {
    return (String) fields.get("unit");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Resolved && fields.equals(((Resolved) other).fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return getKind() + " " + fields.get("value") + (getUnit() == null ? "" : " " + getUnit());
  }
}
