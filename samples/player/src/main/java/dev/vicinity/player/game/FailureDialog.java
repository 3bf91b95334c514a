package dev.vicinity.player.game;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;

/** Tells a player, who may have no terminal, why the game has ended. It has a process of its own, as the game's AWT is headless. */
public final class FailureDialog {
    private static final int ROWS = 8;
    private static final int COLUMNS = 60;

    private FailureDialog() {}

    /** Takes the title, and reads the text from standard input. */
    public static void main(String[] arguments) throws IOException {
        JTextArea text = new JTextArea(new String(System.in.readAllBytes(), StandardCharsets.UTF_8), ROWS, COLUMNS);
        text.setEditable(false);
        text.setLineWrap(true);
        text.setWrapStyleWord(true);
        JOptionPane.showMessageDialog(null, new JScrollPane(text), arguments[0], JOptionPane.ERROR_MESSAGE);
        System.exit(0);
    }

    /** Does not wait for the player. */
    static void show(String title, String text) {
        try {
            Process dialog = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            FailureDialog.class.getName(),
                            title)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (OutputStream in = dialog.getOutputStream()) {
                in.write(text.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            // Standard error and the log have the same text.
        }
    }
}
