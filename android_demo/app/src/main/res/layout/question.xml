<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:id="@+id/question_card"
    style="@style/Card"
    android:gravity="center_vertical"
    android:orientation="horizontal">
  <LinearLayout style="@style/Column" android:layout_width="0dp" android:layout_weight="1">
    <TextView
        android:id="@+id/question"
        style="@style/Text.Heading"
        android:accessibilityLiveRegion="polite"
        android:textColor="@color/accent" />
    <TextView android:id="@+id/waiting_call" style="@style/Text.Code" />
  </LinearLayout>
  <Button android:id="@+id/cancel" style="@style/Action" android:text="@android:string/cancel" />
</LinearLayout>
