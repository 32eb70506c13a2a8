package soda.nlu;

import org.jspecify.annotations.Nullable;

/** A typed value. It has either a number or ISO 8601 text, according to its kind. */
public final class Resolved {
  private final Fields fields;

  Resolved(Fields fields) {
    this.fields = fields;
  }

  public Kind getKind() {
    return Kind.named(fields.string("kind"));
  }

  /** For a number, an ordinal or a percentage; seconds for a duration. */
  public @Nullable Double getNumber() {
    Object value = fields.get("value");
    return value instanceof Double ? (Double) value : null;
  }

  /** For a time or a date. */
  public @Nullable String getIso() {
    Object value = fields.get("value");
    return value instanceof String ? (String) value : null;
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
    return getKind() + " " + fields.get("value");
  }
}
