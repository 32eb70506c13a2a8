package soda.nlu.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import soda.nlu.ClosedException;
import soda.nlu.MissingModelException;
import soda.nlu.ModelException;
import soda.nlu.Parse;
import soda.nlu.ParseOptions;
import soda.nlu.SettingException;
import soda.nlu.Soda;
import soda.nlu.TextException;
import soda.nlu.ValueList;

/** What is particular to Java, on each backend. */
@RunWith(Parameterized.class)
public final class SodaTest {
  private static final Path VECTORS = Path.of(System.getProperty("vectors"));
  private static final List<String> SENTENCES =
      List.of("call Mum", "dim the living room lamp", "", "set a timer for ten minutes", "我想买红色的鞋");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  @Parameterized.Parameter public String format;

  @Parameterized.Parameters(name = "{0}")
  public static List<String> formats() {
    return List.of("soda", "tflite");
  }

  @Test
  public void everySourceGivesTheSameModel() throws IOException {
    byte[] file = bytes();
    File copy = Files.write(folder.newFile("any.name").toPath(), file).toFile();
    // This stream, like one from a network, does not know its size.
    InputStream pieces =
        new SequenceInputStream(new ByteArrayInputStream(file, 0, 3), new ByteArrayInputStream(file, 3, file.length));
    List<Soda> loaded = List.of(Soda.fromFile(copy), Soda.fromBytes(file), Soda.fromStream(pieces, "pieces"));
    Files.write(copy.toPath(), new byte[0]);
    Arrays.fill(file, (byte) 0);
    for (Soda soda : loaded) {
      assertEquals(format, soda.getFormat());
      assertEquals(parseAll(load()), parseAll(soda));
    }
  }

  @Test
  public void theWrongModelsOfTheVectorsAreRefusedByName() throws IOException {
    List<String> lines = Files.readAllLines(VECTORS.resolve("refusals.jsonl"));
    assertTrue(lines.size() > 10);
    for (String line : lines) {
      JsonObject change = JsonParser.parseString(line).getAsJsonObject();
      byte[] whole =
          change.get("model").isJsonNull() ? new byte[0] : Files.readAllBytes(VECTORS.resolve(change.get("model").getAsString()));
      int resume = change.get("resume").getAsInt();
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      file.write(whole, 0, change.get("keep").getAsInt());
      file.write(HexFormat.of().parseHex(change.get("insert").getAsString()));
      file.write(whole, resume, whole.length - resume);
      ModelException refusal =
          assertThrows(ModelException.class, () -> Soda.fromStream(new ByteArrayInputStream(file.toByteArray()), "mine"));
      assertEquals(line, change.get("error").getAsString().replace("Error", "Exception"), refusal.getClass().getSimpleName());
      assertTrue(refusal.getMessage().startsWith("mine: "));
    }
  }

  @Test
  public void anyChangedBitIsRefusedBeforeARuntimeReadsIt() throws IOException {
    byte[] whole = bytes();
    Random random = new Random(0);
    for (int i = 0; i < 2000; i++) {
      byte[] file = whole.clone();
      file[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(8));
      ModelException refusal = assertThrows(ModelException.class, () -> Soda.fromBytes(file));
      assertTrue(refusal.getMessage(), refusal.getMessage().contains("cut off or changed"));
      assertNull(refusal.getCause());
    }
  }

  @Test(timeout = 5000)
  public void whatIsNoModelFileSaysWhy() throws IOException {
    assertMessage("no such file", assertThrows(MissingModelException.class, () -> Soda.fromFile(new File("absent"))));
    assertMessage("not a file", assertThrows(ModelException.class, () -> Soda.fromFile(folder.getRoot())));
    File video = folder.newFile();
    try (RandomAccessFile sparse = new RandomAccessFile(video, "rw")) {
      sparse.setLength(5L << 30);
    }
    assertMessage("at most 1 GiB", assertThrows(ModelException.class, () -> Soda.fromFile(video)));
    InputStream closed = InputStream.nullInputStream();
    closed.close();
    assertMessage("cannot be read", assertThrows(ModelException.class, () -> Soda.fromStream(closed, "closed")));
  }

  @Test
  public void mistakesNameTheCure() {
    Soda soda = load();
    ParseOptions options = new ParseOptions();
    assertMessage("It has: buy, call,", assertThrows(SettingException.class, () -> soda.parse("", options.withIntents("x"))));
    assertMessage("city:origin", assertThrows(SettingException.class, () -> soda.parse("", options.withExpect("x"))));
    assertMessage("between 0 and 1", assertThrows(SettingException.class, () -> options.withThreshold(Float.NaN)));
    assertMessage("16 KiB", assertThrows(TextException.class, () -> soda.parse("a".repeat(20_000_000))));
    assertMessage("1,024 tokens", assertThrows(TextException.class, () -> soda.parse("a ".repeat(1025))));
    assertMessage("not valid Unicode", assertThrows(TextException.class, () -> soda.parse("\ud83d call")));
    assertEquals("call", soda.parse(new StringBuilder("call Mum")).getIntent());
  }

  @Test
  public void resultsAreImmutableValues() {
    Soda soda = load();
    StringBuilder text = new StringBuilder("set a timer for ten minutes");
    Parse parse = soda.parse(text);
    text.setLength(0);
    assertEquals(soda.parse(parse.getText()), parse);
    assertEquals(soda.parse(parse.getText()).hashCode(), parse.hashCode());
    assertNotEquals(soda.parse("set a timer for two minutes").getSlots(), parse.getSlots());
    assertEquals(600, parse.getSlot("duration").getResolved().getNumber(), 0);
    assertNull(parse.getSlot("room"));
    for (List<?> list : List.of(parse.getSlots(), parse.getRanking(), soda.getIntents(), soda.getSlots())) {
      assertThrows(UnsupportedOperationException.class, list::clear);
    }
  }

  @Test
  public void datesFollowTheClockOrAnyCalendar() {
    Soda soda = load();
    LocalDate before = LocalDate.now();
    String today = soda.parse("will it rain today").getSlot("date").getResolved().getIso();
    assertTrue(today, List.of(before.toString(), LocalDate.now().toString()).contains(today));

    Calendar buddhist = Calendar.getInstance(Locale.forLanguageTag("th-TH-u-ca-buddhist"));
    buddhist.set(2569, Calendar.DECEMBER, 31);
    Parse parse = soda.parse("will it rain tomorrow", new ParseOptions().withNow(buddhist));
    assertEquals("2027-01-01", parse.getSlot("date").getResolved().getIso());
  }

  @Test
  public void valueListsAddUpReplaceAndCloseApart() {
    Soda plain = load();
    Soda first = plain.withValues(ValueList.of("contact", Map.of("Mum", "id-1")), ValueList.of("room", Map.of("lounge", "L")));
    Soda second = first.withValues(ValueList.of("contact", Map.of("Mum", "id-2")));
    assertEquals("Mum", plain.parse("call Mum").getSlot("contact").getValue());
    assertEquals("id-1", first.parse("call Mum").getSlot("contact").getValue());
    plain.close();
    first.close();
    first.close();
    System.gc();
    assertEquals("id-2", second.parse("call Mum").getSlot("contact").getValue());
    assertEquals("L", second.parse("play some jazz in the lounge").getSlot("room").getValue());
  }

  @Test
  public void aHundredThousandValuesAreFound() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < 100_000; i++) names.add("Anna " + i);
    Soda soda = load().withValues(ValueList.of("contact", names).closed());
    assertEquals("Anna 99999", soda.parse("call anna 99999").getSlot("contact").getValue());
  }

  @Test
  public void afterCloseOnlyTheLabelsAndResultsRemain() {
    Soda soda = load();
    Parse parse = soda.parse("call Mum");
    soda.close();
    assertThrows(ClosedException.class, () -> soda.parse("call Mum"));
    assertThrows(ClosedException.class, soda::withValues);
    assertEquals("Mum", parse.getSlots().get(0).getValue());
    assertTrue(soda.getIntents().contains("call"));
  }

  @Test(timeout = 120_000)
  public void threadsGetTheAnswersOfOneUntilAnotherCloses() throws Exception {
    List<Parse> expected = parseAll(load());
    ExecutorService pool = Executors.newFixedThreadPool(8);
    for (int round = 0; round < 20; round++) {
      Soda soda = load();
      CountDownLatch busy = new CountDownLatch(8);
      Callable<ClosedException> parseUntilClosed =
          () -> {
            try {
              assertEquals(expected, parseAll(soda));
            } finally {
              busy.countDown();
            }
            return assertThrows(
                ClosedException.class,
                () -> {
                  while (true) assertEquals(expected, parseAll(soda));
                });
          };
      List<Future<ClosedException>> ends = new ArrayList<>();
      for (int thread = 0; thread < 8; thread++) ends.add(pool.submit(parseUntilClosed));
      busy.await();
      soda.close();
      for (Future<ClosedException> end : ends) assertMessage("is closed", end.get());
    }
    pool.shutdown();
  }

  private Soda load() {
    return Soda.fromFile(VECTORS.resolve("model." + format).toFile());
  }

  private byte[] bytes() throws IOException {
    return Files.readAllBytes(VECTORS.resolve("model." + format));
  }

  private static List<Parse> parseAll(Soda soda) {
    return SENTENCES.stream().map(soda::parse).toList();
  }

  private static void assertMessage(String part, Exception exception) {
    assertTrue(exception.getMessage(), exception.getMessage().contains(part));
  }
}
