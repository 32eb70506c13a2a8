package soda.nlu;

import android.content.Context;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the intent and slots of sentences with a model from {@code soda export}. It is safe to share between threads.
 *
 * <pre>{@code
 * Soda soda = Soda.fromAsset(context, "model.tflite");
 * Parse parse = soda.parse("dim the living room lamp");
 * }</pre>
 *
 * <p>A .soda file runs on SoDA's own engine, and a .tflite file on LiteRT, which the app must then depend on. Each way
 * to load one throws a {@link ModelException}, whose subclass says what is wrong.
 */
public final class Soda implements Closeable {
  private static final ParseOptions DEFAULTS = new ParseOptions();

  private final Description description;
  private final Map<String, ValueList> lists;
  private final Model.@Nullable ValueIndex values;
  private @Nullable Model model; // null once closed

  private Soda(Model model, Map<String, ValueList> lists, Model.@Nullable ValueIndex values) {
    this.model = model;
    this.description = model.description;
    this.lists = lists;
    this.values = values;
  }

  /** Maps a file in the app's assets, or copies it to memory if the APK has it compressed. */
  public static Soda fromAsset(Context context, String name) {
    try {
      return open(ModelFile.ofAsset(context.getAssets(), name));
    } catch (FileNotFoundException missing) {
      throw new MissingModelException(name + ": There is no such asset. Put the export in src/main/assets.", missing);
    } catch (IOException failure) {
      throw unreadable(name, failure);
    }
  }

  /** Copies a file to memory, so it may then be replaced or deleted. */
  public static Soda fromFile(File file) {
    String name = file.getPath();
    if (!file.exists()) throw new MissingModelException(name + ": There is no such file.", null);
    if (!file.isFile()) throw new ModelException(name + ": This is not a file. Give a .soda or .tflite export.", null);
    try (InputStream stream = new FileInputStream(file)) {
      return open(ModelFile.read(name, stream, file.length()));
    } catch (IOException failure) {
      throw unreadable(name, failure);
    }
  }

  /** Reads a stream to its end, and leaves it open. {@code name} is for error messages. */
  public static Soda fromStream(InputStream stream, String name) {
    try {
      return open(ModelFile.read(name, stream, Math.max(0, stream.available())));
    } catch (IOException failure) {
      throw unreadable(name, failure);
    }
  }

  /** Copies the bytes. */
  public static Soda fromBytes(byte[] file) {
    return fromStream(new ByteArrayInputStream(file), "The given bytes");
  }

  /** What SoDA's engine uses on this processor, such as "neon-dotprod" or "avx2". */
  public static String getInstructionSet() {
    return Core.instructionSet();
  }

  /** @throws TextException if the text is over 16 KiB or 1,024 tokens, or has half of a surrogate pair */
  public Parse parse(CharSequence text) {
    return parse(text, DEFAULTS);
  }

  /** @throws SettingException if the options name an intent or a slot that the model lacks */
  public Parse parse(CharSequence text, ParseOptions options) {
    Model joined = join();
    try {
      return joined.parse(text.toString(), options, values);
    } finally {
      joined.leave();
    }
  }

  /**
   * A new parser that also knows these values, in place of any that this one has for the same slots. The two share one
   * model, and closing either leaves the other open.
   *
   * @throws SettingException if a list is for a slot that the model lacks
   */
  public Soda withValues(ValueList... added) {
    Map<String, ValueList> merged = new LinkedHashMap<>(lists);
    for (ValueList list : added) merged.put(list.slot, list);
    byte[] request = ValueList.request(merged.values());
    Model joined = join();
    try {
      return new Soda(joined, merged, joined.index(request));
    } catch (RuntimeException | Error failure) {
      joined.leave();
      throw failure;
    }
  }

  public List<String> getIntents() {
    return description.intents;
  }

  /** A slot with two roles is here twice. */
  public List<SlotLabel> getSlots() {
    return description.slots;
  }

  /** A sentence whose best intent has less confidence than this is rejected. */
  public float getThreshold() {
    return description.threshold;
  }

  /** The same for a training folder and all of its exports, as {@code soda inspect} shows it. */
  public String getFingerprint() {
    return description.fingerprint;
  }

  /** The kind of export: "soda" or "tflite". */
  public String getFormat() {
    return description.format;
  }

  /** Frees the model once the parses in flight end. Later ones throw {@link ClosedException}. Results stay valid. */
  @Override
  public synchronized void close() {
    if (model != null) model.leave();
    model = null;
  }

  private synchronized Model join() {
    if (model == null) throw new ClosedException("This Soda is closed. Load the model again.");
    model.join();
    return model;
  }

  private static Soda open(ModelFile file) {
    return new Soda(Model.open(file), Collections.emptyMap(), null);
  }

  private static ModelException unreadable(String name, IOException cause) {
    return new ModelException(name + ": The file cannot be read (" + cause.getMessage() + ").", cause);
  }
}
