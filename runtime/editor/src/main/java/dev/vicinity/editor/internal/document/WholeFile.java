package dev.vicinity.editor.internal.document;

/** A file that the editor makes and never changes: a new layer's, or the outline of a prefab. */
public record WholeFile(String file, String text) implements Item {
    @Override
    public Key key() {
        return Key.ofFile(file);
    }

    @Override
    public String describe() {
        return file;
    }
}
