<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
  <TextView android:id="@+id/model_error" style="@style/Text.Error" />
  <include layout="@layout/question" />

  <LinearLayout
      style="@style/Card"
      android:layout_marginBottom="2dp"
      android:gravity="center_vertical"
      android:orientation="horizontal"
      android:padding="4dp">
    <EditText
        android:id="@+id/sentence"
        style="@style/Text"
        android:layout_width="0dp"
        android:layout_weight="1"
        android:background="@null"
        android:hint="@string/hint"
        android:imeOptions="actionSend|flagNoFullscreen"
        android:importantForAutofill="no"
        android:inputType="text"
        android:padding="10dp"
        android:textSize="18sp" />
    <ImageButton
        android:id="@+id/speak"
        style="@style/Icon"
        android:contentDescription="@string/speak"
        android:src="@drawable/microphone" />
    <ImageButton
        android:id="@+id/send"
        style="@style/Icon"
        android:contentDescription="@string/send"
        android:src="@drawable/send" />
  </LinearLayout>

  <HorizontalScrollView style="@style/Row" android:scrollbars="none">
    <LinearLayout
        android:id="@+id/examples"
        android:layout_width="wrap_content"
        android:layout_height="wrap_content"
        android:paddingEnd="12dp"
        android:paddingStart="12dp" />
  </HorizontalScrollView>

  <TextView android:id="@+id/text_error" style="@style/Text.Error" />

  <LinearLayout style="@style/Card" android:minHeight="168dp">
    <LinearLayout style="@style/Row" android:paddingBottom="4dp">
      <TextView android:id="@+id/intent" style="@style/Text.Heading" android:layout_width="0dp" android:layout_weight="1" />
      <TextView android:id="@+id/latency" style="@style/Text.Faint" />
    </LinearLayout>
    <LinearLayout android:id="@+id/ranking" style="@style/Column" />
    <TextView android:id="@+id/slots" style="@style/Text.Slots" />
    <TextView android:id="@+id/call" style="@style/Text.Code" />
    <LinearLayout android:id="@+id/later" style="@style/Column" />
  </LinearLayout>
</LinearLayout>
