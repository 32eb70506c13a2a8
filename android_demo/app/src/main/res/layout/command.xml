<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column" android:paddingTop="12dp">
  <LinearLayout style="@style/Row">
    <TextView android:id="@+id/later_intent" style="@style/Text.Heading" android:layout_width="0dp" android:layout_weight="1" />
    <TextView android:id="@+id/later_confidence" style="@style/Text.Faint" />
  </LinearLayout>
  <TextView android:id="@+id/later_slots" style="@style/Text.Slots" />
  <TextView android:id="@+id/later_call" style="@style/Text.Code" />
</LinearLayout>
