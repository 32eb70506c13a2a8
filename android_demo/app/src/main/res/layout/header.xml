<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    style="@style/Row"
    android:paddingEnd="4dp"
    android:paddingStart="16dp">
  <TextView style="@style/Text.Heading" android:text="@string/app_name" />
  <Button
      android:id="@+id/model"
      style="@style/Action"
      android:layout_width="0dp"
      android:layout_weight="1"
      android:ellipsize="middle"
      android:gravity="start|center_vertical"
      android:singleLine="true" />
  <Button android:id="@+id/benchmark" style="@style/Action" android:text="@string/benchmark" />
</LinearLayout>
