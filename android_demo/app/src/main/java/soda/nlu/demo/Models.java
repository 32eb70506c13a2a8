package soda.nlu.demo;

import android.content.Context;
import android.content.SharedPreferences;
import android.database.Cursor;
import android.net.Uri;
import android.provider.OpenableColumns;
import android.util.AtomicFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import soda.nlu.Soda;

/** The models that the app can run: its assets, and a copy of the file that the user last opened. */
final class Models {
  private static final int MOST_MEGABYTES = 32;
  private static final String OWN = " (yours)"; // the user's file is probably called model.soda too

  private final Context context;
  private final AtomicFile own;

  Models(Context context) {
    this.context = context.getApplicationContext();
    own = new AtomicFile(new File(context.getFilesDir(), "own.model"));
  }

  List<String> names() throws IOException {
    List<String> names = new ArrayList<>(Arrays.asList(context.getAssets().list("")));
    names.removeIf(name -> !name.endsWith(".soda") && !name.endsWith(".tflite"));
    if (preferences().contains("own")) names.add(preferences().getString("own", null));
    return names;
  }

  String lastChosen() {
    return preferences().getString("chosen", "model.soda");
  }

  void choose(String name) {
    preferences().edit().putString("chosen", name).apply();
  }

  Soda load(String name) {
    return name.endsWith(OWN) ? Soda.fromFile(own.getBaseFile()) : Soda.fromAsset(context, name);
  }

  long sizeOf(String name) throws IOException {
    if (name.endsWith(OWN)) return own.getBaseFile().length();
    try (InputStream asset = context.getAssets().open(name)) {
      return asset.available();
    }
  }

  /** Keeps a copy of a document in place of the last, but only if it loads. Gives the name to load it by. */
  String add(Uri document) throws IOException {
    String name = nameOf(document);
    byte[] file = read(document, name);
    Soda.fromStream(new ByteArrayInputStream(file), name).close();
    FileOutputStream copy = own.startWrite();
    try {
      copy.write(file);
    } catch (IOException failure) {
      own.failWrite(copy);
      throw failure;
    }
    own.finishWrite(copy);
    preferences().edit().putString("own", name + OWN).apply();
    return name + OWN;
  }

  private byte[] read(Uri document, String name) throws IOException {
    try (InputStream stream = context.getContentResolver().openInputStream(document)) {
      if (stream == null) throw new IOException(name + ": The file cannot be opened.");
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      byte[] block = new byte[1 << 14];
      for (int count; (count = stream.read(block)) >= 0; file.write(block, 0, count)) {
        if (file.size() + count > MOST_MEGABYTES << 20) {
          throw new IOException(name + ": This app opens models of at most " + MOST_MEGABYTES + " MiB.");
        }
      }
      return file.toByteArray();
    }
  }

  private String nameOf(Uri document) {
    String[] column = {OpenableColumns.DISPLAY_NAME};
    try (Cursor row = context.getContentResolver().query(document, column, null, null, null)) {
      if (row != null && row.moveToFirst() && !row.isNull(0)) return row.getString(0);
    }
    return String.valueOf(document.getLastPathSegment());
  }

  private SharedPreferences preferences() {
    return context.getSharedPreferences("models", Context.MODE_PRIVATE);
  }
}
