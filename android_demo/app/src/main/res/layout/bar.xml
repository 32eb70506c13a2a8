<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Row">
  <TextView
      android:id="@+id/label"
      style="@style/Text.Faint"
      android:layout_width="0dp"
      android:layout_weight="0.7"
      android:ellipsize="end"
      android:maxLines="1" />
  <ProgressBar android:id="@+id/bar" style="@style/Bar" android:importantForAccessibility="no" />
  <TextView android:id="@+id/amount" style="@style/Text.Faint" android:gravity="end" android:minWidth="64dp" />
</LinearLayout>
