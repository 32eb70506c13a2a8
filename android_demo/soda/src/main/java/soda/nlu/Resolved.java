package soda.nlu;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A typed value. It has either a number or ISO 8601 text, according to its kind. */
public final class Resolved {
  private final Kind kind;
  private final @Nullable Double number;
  private final @Nullable String iso;

  Resolved(Kind kind, Reply reply) {
    boolean isText = kind == Kind.TIME || kind == Kind.DATE;
    this.kind = kind;
    this.number = isText ? null : Double.valueOf(reply.nextDouble());
    this.iso = isText ? reply.nextString() : null;
  }

  public Kind getKind() {
    return kind;
  }

  /** For a number, an ordinal or a percentage; seconds for a duration. */
  public @Nullable Double getNumber() {
    return number;
  }

  /** For a time or a date. */
  public @Nullable String getIso() {
    return iso;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Resolved)) return false;
    Resolved that = (Resolved) other;
    return kind == that.kind && Objects.equals(number, that.number) && Objects.equals(iso, that.iso);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, number, iso);
  }

  @Override
  public String toString() {
    return kind + " " + (iso == null ? number : iso);
  }
}
