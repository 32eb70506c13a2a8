package soda.nlu.demo;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.graphics.Path;
import android.os.SystemClock;
import android.text.format.DateUtils;
import android.util.AttributeSet;
import android.view.View;
import java.text.NumberFormat;

/** Draws a {@link Home}, on a grid of WIDTH by HEIGHT that is scaled to the view. */
public final class HomeView extends View {
  private static final float WIDTH = 360;
  private static final float HEIGHT = 232;
  private static final float WALL = 12;
  private static final float EAVES = 52;
  private static final float ROOM_WIDTH = 116;
  private static final float ROOM_HEIGHT = 88;
  private static final float DIAL_X = 312;
  private static final float DIAL_RADIUS = 38;
  private static final int DARK_ROOM = 0xFF26323C;
  private static final int UNLIT_LAMP = 0xFF5B6A76;
  private static final int WARM = 0xFFF08A3C;

  private final Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
  private final Path path = new Path();
  private final String[] roomNames = getResources().getStringArray(R.array.rooms);
  private Home home = new Home();
  private final Runnable tick = () -> show(home);

  public HomeView(Context context, AttributeSet attributes) {
    super(context, attributes);
    paint.setTextAlign(Paint.Align.CENTER);
    paint.setStrokeCap(Paint.Cap.ROUND);
  }

  void show(Home shown) {
    home = shown;
    long left = home.timerLeft(SystemClock.elapsedRealtime());
    StringBuilder words = new StringBuilder();
    for (int room = 0; room < roomNames.length; room++) words.append(roomLabel(room)).append(", ");
    words.append(string(R.string.thermostat)).append(' ').append(temperatureLabel()).append(", ");
    words.append(string(R.string.timer)).append(' ').append(timerLabel(left));
    setContentDescription(words.toString());
    invalidate();
    removeCallbacks(tick);
    if (left > 0) postDelayed(tick, left % 1000 + 1);
  }

  @Override
  protected void onDetachedFromWindow() {
    removeCallbacks(tick);
    super.onDetachedFromWindow();
  }

  /** Delays stand still while the device sleeps, and the timer does not. */
  @Override
  public void onWindowFocusChanged(boolean focused) {
    super.onWindowFocusChanged(focused);
    if (focused) show(home);
  }

  @Override
  protected void onMeasure(int widthSpec, int heightSpec) {
    int width = MeasureSpec.getSize(widthSpec);
    setMeasuredDimension(width, Math.round(width * HEIGHT / WIDTH));
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.save();
    canvas.scale(getWidth() / WIDTH, getWidth() / WIDTH);
    triangle(canvas, WALL + ROOM_WIDTH, 2, ROOM_WIDTH + WALL, EAVES - 2, color(R.color.accent));
    for (int room = 0; room < roomNames.length; room++) drawRoom(canvas, room);

    double celsius = home.isFahrenheit() ? (home.temperature - 32) / 1.8 : home.temperature;
    drawDial(canvas, 48, (celsius - 10) / 20, WARM, temperatureLabel(), R.string.thermostat);
    long left = home.timerLeft(SystemClock.elapsedRealtime());
    double share = left / (double) Math.max(1, home.timerLength);
    drawDial(canvas, 166, share, color(R.color.accent), timerLabel(left), R.string.timer);
    canvas.restore();
  }

  private void drawRoom(Canvas canvas, int room) {
    float left = WALL + room % 2 * ROOM_WIDTH + 1.5f;
    float top = EAVES + room / 2 * ROOM_HEIGHT + 3;
    float right = left + ROOM_WIDTH - 3;
    float bottom = top + ROOM_HEIGHT - 3;
    float middle = (left + right) / 2;
    float level = home.brightness[room] / 100f;
    int light = home.colors[room];

    canvas.drawRoundRect(left, top, right, bottom, 4, 4, fill(mix(DARK_ROOM, light, 0.3f * level)));
    if (level > 0) triangle(canvas, middle, top + 12, 48, 50, mix(DARK_ROOM, light, 0.15f + 0.75f * level));
    canvas.drawRect(middle - 1, top, middle + 1, top + 12, fill(UNLIT_LAMP));
    canvas.drawCircle(middle, top + 25, 5, fill(level > 0 ? 0xFFFFFFFF : UNLIT_LAMP));
    triangle(canvas, middle, top + 9, 15, 15, 0xFF8797A4);
    write(canvas, roomLabel(room), middle, bottom - 7, 12, 0xFFFFFFFF);
  }

  private void drawDial(Canvas canvas, float y, double share, int color, String reading, int name) {
    arc(canvas, y, 1, color(R.color.line));
    if (share > 0) arc(canvas, y, (float) Math.min(1, share), color);
    write(canvas, reading, DIAL_X, y + 6, 16, color(R.color.ink));
    write(canvas, string(name), DIAL_X, y + DIAL_RADIUS + 10, 12, color(R.color.faint_ink));
  }

  private void arc(Canvas canvas, float y, float share, int color) {
    fill(color).setStyle(Paint.Style.STROKE);
    paint.setStrokeWidth(6);
    canvas.drawArc(
        DIAL_X - DIAL_RADIUS, y - DIAL_RADIUS, DIAL_X + DIAL_RADIUS, y + DIAL_RADIUS, 135, 270 * share, false, paint);
  }

  /** With its tip at (x, y) and its base below. */
  private void triangle(Canvas canvas, float x, float y, float halfWidth, float height, int color) {
    path.rewind();
    path.moveTo(x, y);
    path.lineTo(x + halfWidth, y + height);
    path.lineTo(x - halfWidth, y + height);
    path.close();
    canvas.drawPath(path, fill(color));
  }

  private void write(Canvas canvas, String text, float x, float y, float size, int color) {
    paint.setTextSize(size);
    canvas.drawText(text, x, y, fill(color));
  }

  private Paint fill(int color) {
    paint.setStyle(Paint.Style.FILL);
    paint.setColor(color);
    return paint;
  }

  private String roomLabel(int room) {
    int percent = home.brightness[room];
    String level = percent == 0 ? string(R.string.off) : getResources().getString(R.string.percent, (float) percent);
    return roomNames[room] + " " + level;
  }

  private String temperatureLabel() {
    return NumberFormat.getInstance().format(home.temperature) + (home.isFahrenheit() ? " °F" : " °C");
  }

  private String timerLabel(long left) {
    if (home.timerLength == 0) return string(R.string.off);
    return left == 0 ? string(R.string.timer_done) : DateUtils.formatElapsedTime((left + 999) / 1000);
  }

  private String string(int resource) {
    return getResources().getString(resource);
  }

  private int color(int resource) {
    return getContext().getColor(resource);
  }

  private static int mix(int from, int to, float share) {
    int mixed = 0xFF000000;
    for (int shift = 0; shift < 24; shift += 8) {
      mixed |= Math.round((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share) << shift;
    }
    return mixed;
  }
}
