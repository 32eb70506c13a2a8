<?xml version="1.0" encoding="utf-8"?>
<Button xmlns:android="http://schemas.android.com/apk/res/android"
    style="@style/Action"
    android:fontFamily="sans-serif"
    android:paddingEnd="8dp"
    android:paddingStart="8dp" />
