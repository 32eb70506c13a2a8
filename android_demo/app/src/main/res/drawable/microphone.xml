<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp"
    android:height="24dp"
    android:autoMirrored="false"
    android:viewportWidth="24"
    android:viewportHeight="24">
  <path
      android:pathData="M9,6a3,3 0,0 1,6 0v5a3,3 0,0 1,-6 0zM5.5,11a6.5,6.5 0,0 0,13 0M12,17.5v3.5"
      android:strokeColor="@color/accent"
      android:strokeLineCap="round"
      android:strokeLineJoin="round"
      android:strokeWidth="2" />
</vector>
