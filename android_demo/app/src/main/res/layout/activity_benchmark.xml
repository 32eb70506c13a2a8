<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Screen">
  <LinearLayout style="@style/Row" android:paddingEnd="4dp" android:paddingStart="16dp">
    <TextView style="@style/Text.Heading" android:layout_width="0dp" android:layout_weight="1" android:text="@string/benchmark" />
    <Button android:id="@+id/run" style="@style/Action" android:text="@string/run_again" />
    <Button android:id="@+id/share" style="@style/Action" android:text="@string/share" />
  </LinearLayout>
  <ScrollView android:layout_width="match_parent" android:layout_height="match_parent">
    <LinearLayout style="@style/Column">
      <LinearLayout style="@style/Column" android:paddingEnd="16dp" android:paddingStart="16dp">
        <TextView style="@style/Text" android:text="@string/benchmark_about" />
        <TextView android:id="@+id/device" style="@style/Text.Faint" android:paddingTop="4dp" />
        <ProgressBar android:id="@+id/progress" style="@style/Bar" android:layout_width="match_parent" android:layout_weight="0" />
      </LinearLayout>
      <TextView android:id="@+id/failures" style="@style/Text.Error" />
      <LinearLayout android:id="@+id/timings" style="@style/Column" />
    </LinearLayout>
  </ScrollView>
</LinearLayout>
