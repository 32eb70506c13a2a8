package soda.nlu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable object of the core's JSON, with the fields that soda/core/host/fields.c writes. Each public result wraps
 * one and compares by it, so a new field needs only a getter.
 */
final class Fields {
  /** A result's constructor. */
  interface Wrapper<T> {
    T wrap(Fields fields);
  }

  private final Map<String, @Nullable Object> fields;

  Fields(Map<String, @Nullable Object> fields) {
    this.fields = fields;
  }

  @Nullable Object get(String name) {
    return fields.get(name);
  }

  String string(String name) {
    return (String) present(name);
  }

  @Nullable String stringOrNull(String name) {
    return (String) get(name);
  }

  boolean isTrue(String name) {
    return (Boolean) present(name);
  }

  int integer(String name) {
    return ((Double) present(name)).intValue();
  }

  float float32(String name) {
    return ((Double) present(name)).floatValue();
  }

  <T> @Nullable T objectOrNull(String name, Wrapper<T> wrapper) {
    Fields object = (Fields) get(name);
    return object == null ? null : wrapper.wrap(object);
  }

  <T> List<T> objects(String name, Wrapper<T> wrapper) {
    List<T> wrapped = new ArrayList<>();
    for (Object item : (List<?>) present(name)) wrapped.add(wrapper.wrap((Fields) item));
    return Collections.unmodifiableList(wrapped);
  }

  List<String> strings(String name) {
    List<String> strings = new ArrayList<>();
    for (Object item : (List<?>) present(name)) strings.add((String) item);
    return Collections.unmodifiableList(strings);
  }

  /** An object whose fields are not known beforehand, as Java's own collections. The caller may change them. */
  Map<String, @Nullable Object> map(String name) {
    return ((Fields) present(name)).toMap();
  }

  private Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (String name : fields.keySet()) map.put(name, plain(get(name)));
    return map;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Fields) return ((Fields) value).toMap();
    if (value instanceof Double && (Double) value % 1 == 0) return ((Double) value).longValue();
    if (!(value instanceof List)) return value;
    List<@Nullable Object> items = new ArrayList<>();
    for (Object item : (List<?>) value) items.add(plain(item));
    return items;
  }

  @Override
  public String toString() {
    return toMap().toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fields && fields.equals(((Fields) other).fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  private Object present(String name) {
    return Objects.requireNonNull(get(name), name);
  }
}
