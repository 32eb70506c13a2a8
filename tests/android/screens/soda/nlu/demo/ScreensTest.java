package soda.nlu.demo;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.content.Intent;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.net.Uri;
import android.os.Bundle;
import android.os.Looper;
import android.speech.RecognizerIntent;
import android.text.Editable;
import android.text.style.BackgroundColorSpan;
import android.view.Menu;
import android.view.View;
import android.view.ViewGroup;
import android.view.inputmethod.EditorInfo;
import android.widget.EditText;
import android.widget.ProgressBar;
import android.widget.TextView;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.ConscryptMode;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowPopupMenu;
import org.robolectric.shadows.ShadowToast;
import soda.nlu.MissingModelException;
import soda.nlu.Soda;

/** Uses the app as a person does, and leaves pictures of it in the folder that the property "output" names. */
@RunWith(RobolectricTestRunner.class)
@Config(sdk = 35, qualifiers = "w393dp-h760dp-port-notnight-xhdpi")
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@ConscryptMode(ConscryptMode.Mode.OFF)
public final class ScreensTest {
  private static final Path OUTPUT = Path.of(System.getProperty("output"));
  private static final Path VECTORS = Path.of(System.getProperty("vectors"));

  private ActivityController<? extends Activity> screen;

  @Before
  public void launch() throws Exception {
    screen = Robolectric.buildActivity(ParseActivity.class).setup();
    settle();
  }

  @Test
  public void assetsLoadWhetherStoredOrCompressed() throws Exception {
    for (String name : List.of("model.soda", "model.tflite", "compressed.bin")) {
      try (Soda soda = Soda.fromAsset(screen.get(), name)) {
        assertEquals("set_light", soda.parse("dim the living room lamp").getIntent());
      }
    }
    assertThrows(MissingModelException.class, () -> Soda.fromAsset(screen.get(), "absent.soda"));
  }

  @Test
  public void typingMarksTheSlotsOnEachBackend() throws Exception {
    picture("start");
    for (String model : List.of("model.tflite", "model.soda")) {
      pick(model);
      assertEquals(model + " ▾", text(R.id.model));
      type("🙂 fly to Boston");
      assertEquals(List.of("Boston"), marked());
      type("dim the Living Room lamp");
      assertEquals("set_light", text(R.id.intent));
      assertEquals(List.of("Living Room", "lamp"), marked());
      assertTrue(text(R.id.slots), text(R.id.slots).contains("living_room"));
      assertTrue(text(R.id.latency).matches("[\\d,]+ µs"));
    }
    assertHome("Living room 100%"); // typing alone commands nothing
    type("what is for lunch");
    assertEquals("Not understood", text(R.id.intent));
    type("go ".repeat(1025));
    assertTrue(text(R.id.text_error).contains("1,024 tokens"));
    assertEquals(List.of(), marked());
  }

  @Test
  public void parsingIsOffTheMainThreadAndOnlyTheLastTextShows() throws Exception {
    Semaphore gate = new Semaphore(0);
    background().worker.execute(gate::acquireUninterruptibly);
    for (char letter : "turn off the kitchen lights".toCharArray()) sentence().append(String.valueOf(letter));
    shadowOf(Looper.getMainLooper()).idle();
    assertEquals("Type, speak, or tap an example", text(R.id.intent));
    gate.release();
    settle();
    assertEquals("turn_off", text(R.id.intent));
  }

  @Test
  public void commandsDriveTheHome() throws Exception {
    ((ViewGroup) view(R.id.examples)).getChildAt(0).performClick();
    settle();
    assertHome("Living room 30%");
    send("set the kitchen lights to fifty percent");
    send("set the thermostat to 21.5");
    send("set a timer for ten minutes");
    assertHome("Bedroom off, Bathroom off, Living room 30%, Kitchen 50%, Thermostat 21.5 °C, Timer (10:00|09:5.)");
    picture("timer");
    shadowOf(Looper.getMainLooper()).idleFor(Duration.ofSeconds(61));
    assertHome("Timer 08:5.");
    send("turn on the fan");
    assertTrue(text(R.id.reply).contains("This home has only"));
    send("cancel the timer");
    send("turn off the lights");
    assertHome("Living room off, Kitchen off, Thermostat 21.5 °C, Timer off");
  }

  @Test
  public void aCommandThatLacksAnArgumentWaitsForTheAnswer() throws Exception {
    send("set a timer");
    assertEquals(List.of("For how long?", "set_timer()"), List.of(text(R.id.question), text(R.id.waiting_call)));
    assertEquals("set a timer".length(), sentence().getSelectionEnd() - sentence().getSelectionStart());
    picture("question");
    change("+land");
    send("asdf qwer");
    assertTrue(view(R.id.question).isShown());
    assertHome("Timer off");
    send("ten minutes");
    assertFalse(view(R.id.question).isShown());
    assertEquals("set_timer(duration: 600)", text(R.id.call));
    assertHome("Timer (10:00|09:5.)");
  }

  @Test
  public void anotherCommandOrCancelEndsTheQuestion() throws Exception {
    send("set a timer");
    send("turn off the lights");
    assertFalse(view(R.id.question).isShown());
    assertHome("Living room off, .* Timer off");
    send("set a timer");
    view(R.id.cancel).performClick();
    settle();
    assertFalse(view(R.id.question).isShown());
    assertHome("Timer off");
  }

  @Test
  public void severalCommandsAreDoneInOrderAndWaitBehindAQuestion() throws Exception {
    send("turn on the kitchen lights and set the thermostat to 23");
    assertEquals(List.of("kitchen", "lights", "23"), marked());
    assertEquals("then set_temperature", text(R.id.later_intent));
    assertEquals("set_temperature(temperature: 23)", text(R.id.later_call));
    assertHome("Kitchen 100%, Thermostat 23 °C");
    picture("several");

    send("set a timer and turn off the kitchen lights");
    assertHome("Kitchen 100%, .* Timer off");
    send("ten minutes");
    assertHome("Kitchen off, .* Timer (10:00|09:5.)");
    assertEquals(2, text(R.id.reply).lines().filter(line -> line.startsWith("Done: ")).count());

    send("dim the kitchen lights and brighten the bedroom lights");
    assertEquals("How bright, in percent?", text(R.id.question));
    send("20 percent");
    send("80 percent");
    assertHome("Bedroom 80%, .* Kitchen 20%");
  }

  @Test
  public void aRoomThatIsRuledOutStaysAsItIs() throws Exception {
    send("turn on the kitchen lights");
    send("turn off the lights, but not the kitchen");
    assertTrue(text(R.id.slots), text(R.id.slots).contains("not kitchen"));
    assertHome("Living room off, Kitchen 100%");
    picture("except");
  }

  @Test
  public void aModelOfFunctionsNamesWhatIsMissing() throws Exception {
    open("functions.soda", Files.readAllBytes(Path.of(System.getProperty("functions"))));
    send("lights off");
    assertEquals("set_lights(on: false), missing room", text(R.id.call));
    assertEquals("What should “room” be?", text(R.id.question));
    picture("missing");
    send("the kitchen");
    assertFalse(view(R.id.question).isShown());
    assertTrue(text(R.id.reply), text(R.id.reply).contains("set_lights(on: false, room: kitchen)"));
  }

  @Test
  public void speechFillsTheSentenceAndItsAbsenceIsSaid() throws Exception {
    view(R.id.speak).performClick();
    ArrayList<String> heard = new ArrayList<>(List.of("turn on the kitchen lights", "turn on the kitten"));
    answer(RecognizerIntent.ACTION_RECOGNIZE_SPEECH, new Intent().putExtra(RecognizerIntent.EXTRA_RESULTS, heard));
    assertEquals(heard.get(0), text(R.id.sentence));
    assertHome("Kitchen 100%");

    shadowOf(RuntimeEnvironment.getApplication()).checkActivities(true);
    view(R.id.speak).performClick();
    assertEquals("This device has no app for speech input.", ShadowToast.getTextOfLatestToast());
  }

  @Test
  public void rotationDarkModeAndARestartKeepEverything() throws Exception {
    send("set a timer for ninety seconds");
    send("dim the living room lamp");
    send("make the bedroom lights blue");
    List<String> marks = marked();
    assertTrue(Color.luminance(picture("light")) > 0.8);

    change("+night");
    assertTrue(Color.luminance(picture("dark")) < 0.1);
    Activity upright = screen.get();
    change("+land");
    assertNotEquals(upright, screen.get());
    assertEquals(marks, marked());
    picture("landscape");

    Bundle saved = new Bundle();
    Background before = background();
    screen.saveInstanceState(saved).pause().stop().destroy();
    assertTrue(before.worker.isShutdown());
    screen = Robolectric.buildActivity(ParseActivity.class).setup(saved);
    settle();
    assertEquals(marks, marked());
    assertHome("Bedroom 100%, Bathroom off, Living room 30%");
  }

  @Test
  public void aWrongModelIsShownAndTheLastGoodOneStays() throws Exception {
    byte[] good = Files.readAllBytes(VECTORS.resolve("model.tflite"));
    open("mine.tflite", good);
    assertEquals("mine.tflite (yours) ▾", text(R.id.model));

    open("newer.soda", Files.readAllBytes(OUTPUT.resolve("newer")));
    assertTrue(text(R.id.model_error).startsWith("newer.soda: The model is in a newer format"));
    open("notes.txt", "not a model".getBytes());
    assertTrue(text(R.id.model_error).startsWith("notes.txt: This is not a SoDA model"));
    open("film.mp4", new byte[33 << 20]);
    assertTrue(text(R.id.model_error).contains("at most 32 MiB"));
    open("gone.soda", null);
    assertTrue(text(R.id.model_error), text(R.id.model_error).contains("gone.soda"));
    open("cut.tflite", Arrays.copyOf(good, 9000));
    assertTrue(text(R.id.model_error).startsWith("cut.tflite: The model is damaged"));
    type("call Mum");
    assertEquals("call", text(R.id.intent));
    picture("damaged");

    launch();
    assertEquals("mine.tflite (yours) ▾", text(R.id.model));
    assertEquals(View.GONE, view(R.id.model_error).getVisibility());
    assertArrayEquals(good, Files.readAllBytes(screen.get().getFilesDir().toPath().resolve("own.model")));
  }

  @Test
  public void theBenchmarkOutlivesARotationAndSharesItsResult() throws Exception {
    view(R.id.benchmark).performClick();
    Intent next = shadowOf(screen.get()).getNextStartedActivity();
    assertEquals(BenchmarkActivity.class.getName(), next.getComponent().getClassName());
    screen = Robolectric.buildActivity(BenchmarkActivity.class, next).create();
    assertFalse(view(R.id.share).isEnabled());
    Background run = background();
    screen.start().resume().visible();
    change("+land");
    change("+port");
    assertEquals(run, background());
    assertEquals(2, ((ViewGroup) view(R.id.timings)).getChildCount());
    List<Timing> timings = ((Benchmark) run).timings;
    double share = timings.get(0).percentile(50) / Math.max(timings.get(0).percentile(95), timings.get(1).percentile(95));
    assertEquals(1000 * share, ((ProgressBar) view(R.id.bar)).getProgress(), 1);
    picture("benchmark");
    view(R.id.share).performClick();
    Intent shared = shadowOf(screen.get()).getNextStartedActivity().getParcelableExtra(Intent.EXTRA_INTENT, Intent.class);
    Files.writeString(OUTPUT.resolve("shared.json"), shared.getStringExtra(Intent.EXTRA_TEXT));
  }

  private Background background() {
    return (Background) screen.get().onRetainNonConfigurationInstance();
  }

  private void settle() throws Exception {
    background().worker.submit(() -> {}).get();
    shadowOf(Looper.getMainLooper()).idle();
  }

  private void change(String qualifiers) throws Exception {
    RuntimeEnvironment.setQualifiers(qualifiers);
    screen.configurationChange().visible();
    settle();
  }

  private void type(String text) throws Exception {
    sentence().setText(text);
    settle();
  }

  private void send(String text) throws Exception {
    type(text);
    sentence().onEditorAction(EditorInfo.IME_ACTION_SEND);
    settle();
  }

  private void pick(String title) throws Exception {
    view(R.id.model).performClick();
    Menu menu = ShadowPopupMenu.getLatestPopupMenu().getMenu();
    for (int i = 0; i < menu.size(); i++) {
      if (title.contentEquals(menu.getItem(i).getTitle())) {
        // The items have no ids, and Android runs the first that has the id asked for.
        while (i-- > 0) menu.removeItem(Menu.NONE);
        menu.performIdentifierAction(Menu.NONE, 0);
        settle();
        return;
      }
    }
    throw new AssertionError("The menu lacks " + title);
  }

  private void open(String name, byte[] content) throws Exception {
    if (content != null) Files.write(OUTPUT.resolve(name), content);
    pick("Open a model file…");
    answer(Intent.ACTION_OPEN_DOCUMENT, new Intent().setData(Uri.fromFile(OUTPUT.resolve(name).toFile())));
    Files.deleteIfExists(OUTPUT.resolve(name));
  }

  private void answer(String action, Intent result) throws Exception {
    Intent asked = shadowOf(screen.get()).getNextStartedActivity();
    assertEquals(action, asked.getAction());
    shadowOf(screen.get()).receiveResult(asked, Activity.RESULT_OK, result);
    settle();
  }

  private List<String> marked() {
    Editable text = sentence().getText();
    return Arrays.stream(text.getSpans(0, text.length(), BackgroundColorSpan.class))
        .map(mark -> text.subSequence(text.getSpanStart(mark), text.getSpanEnd(mark)).toString())
        .toList();
  }

  private void assertHome(String pattern) {
    String described = view(R.id.home).getContentDescription().toString();
    assertTrue(described, described.matches(".*" + pattern + ".*"));
  }

  /** Gives the colour of the page. */
  private int picture(String name) throws Exception {
    View window = screen.get().getWindow().getDecorView();
    Bitmap bitmap = Bitmap.createBitmap(window.getWidth(), window.getHeight(), Bitmap.Config.ARGB_8888);
    window.draw(new Canvas(bitmap));
    try (OutputStream file = Files.newOutputStream(OUTPUT.resolve(name + ".png"))) {
      bitmap.compress(Bitmap.CompressFormat.PNG, 100, file);
    }
    return bitmap.getPixel(2, bitmap.getHeight() / 2);
  }

  private View view(int id) {
    return screen.get().findViewById(id);
  }

  private EditText sentence() {
    return (EditText) view(R.id.sentence);
  }

  private String text(int id) {
    return ((TextView) view(id)).getText().toString();
  }
}
