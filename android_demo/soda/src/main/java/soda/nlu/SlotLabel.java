package soda.nlu;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A slot that a model can find. */
public final class SlotLabel {
  private final String name;
  private final @Nullable String role;
  private final @Nullable Kind kind;

  SlotLabel(String name, @Nullable String role, @Nullable Kind kind) {
    this.name = name;
    this.role = role;
    this.kind = kind;
  }

  public String getName() {
    return name;
  }

  public @Nullable String getRole() {
    return role;
  }

  public @Nullable Kind getKind() {
    return kind;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof SlotLabel)) return false;
    SlotLabel that = (SlotLabel) other;
    return name.equals(that.name) && Objects.equals(role, that.role) && kind == that.kind;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, role, kind);
  }

  /** "name" or "name:role", as {@link ParseOptions#withExpect} takes it. */
  @Override
  public String toString() {
    return role == null ? name : name + ":" + role;
  }
}
