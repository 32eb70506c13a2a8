package soda.nlu;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parse as the call of a function. With nothing missing, it is valid under the function's schema. */
public final class Call {
  private final Fields fields;

  Call(Fields fields) {
    this.fields = fields;
  }

  public String getName() {
    return fields.string("name");
  }

  /**
   * In the function's order. A value is a String, a Boolean, a Long if it is a whole number and else a Double, a List of
   * those, a Map for an object, or null.
   */
  public Map<String, @Nullable Object> getArguments() {
    return fields.map("arguments");
  }

  /** The required parameters that have no value. Ask for one, and parse the answer with {@code withExpect}. */
  public List<String> getMissing() {
    return fields.strings("missing");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Call && fields.equals(((Call) other).fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
