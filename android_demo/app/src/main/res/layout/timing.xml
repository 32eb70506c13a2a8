<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Card">
  <TextView android:id="@+id/name" style="@style/Text.Heading" />
  <TextView android:id="@+id/costs" style="@style/Text" android:paddingBottom="6dp" />
</LinearLayout>
