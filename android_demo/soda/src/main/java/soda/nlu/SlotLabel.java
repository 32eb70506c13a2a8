package soda.nlu;

import org.jspecify.annotations.Nullable;

/** A slot that a model can find. */
public final class SlotLabel {
  private final Fields fields;

  SlotLabel(Fields fields) {
    this.fields = fields;
  }

  public String getName() {
    return fields.string("name");
  }

  public @Nullable String getRole() {
    return fields.stringOrNull("role");
  }

  public @Nullable Kind getKind() {
    String kind = fields.stringOrNull("kind");
    return kind == null ? null : Kind.named(kind);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SlotLabel && fields.equals(((SlotLabel) other).fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  /** "name" or "name:role", as {@link ParseOptions#withExpect} takes it. */
  @Override
  public String toString() {
    return spell(getName(), getRole());
  }

  static String spell(String name, @Nullable String role) {
    return role == null ? name : name + ":" + role;
  }
}
