package dev.vicinity.internal.gltf;

import dev.vicinity.internal.model.ArtFiles;
import java.io.IOException;
import dev.vicinity.internal.model.ImageSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one of a document's images lies. {@code file} is its own file's name, if it has one. */
record GltfImage(String name, @Nullable String file, ImageSource.Opener opener) {
    static GltfImage read(Json json, Uris uris, List<View> views) {
        String inside = uris.model() + "#image" + json.position();
        Json uri = json.get("uri");
        if (!uri.exists()) {
            View view = json.get("bufferView").ofOrNull(views, "buffer view");
            Source source = view == null ? null : view.buffer().source();
            return new GltfImage(inside, null, () -> {
                if (view == null || source == null) {
                    throw new IOException("the model holds no data for it");
                }
                return source.open(view.offset(), view.length());
            });
        }
        Embedded data = uris.data(uri);
        if (data != null) {
            return new GltfImage(inside, null, () -> data.openAt(0));
        }
        String file = uris.file(uri);
        ArtFiles files = uris.files();
        return new GltfImage(file, file, () -> files.open(file));
    }
}
