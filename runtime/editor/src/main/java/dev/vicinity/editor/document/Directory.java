package dev.vicinity.editor.document;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the document asks of the index, which knows all files. Its answers are hints, to be checked against the files. */
public interface Directory {
    @Nullable
    String fileOf(long id);

    List<String> filesWithKey(String key);

    /** The highest id that an entity or a reference has, as far as is known. */
    long highestId();

    /** Waits until it has seen the folder as that is now. */
    void catchUp();

    /** The editor has written these. */
    void saved(Collection<String> files);
}
