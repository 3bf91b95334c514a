package dev.vicinity.internal.gltf;

import dev.vicinity.internal.gltf.data.Embedded;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.internal.gltf.data.Source;
import dev.vicinity.internal.gltf.data.Uris;
import dev.vicinity.internal.gltf.data.View;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one of a document's images lies. {@code file} is its own file's name, if it has one. */
record GltfImage(String name, @Nullable String file, ImageSource.Opener opener) {
    /** A fault in it comes out when it is opened, so that the model is drawn without it. */
    static GltfImage read(Json json, Uris uris, List<View> views) {
        String inside = uris.model() + "#image" + json.position();
        try {
            return read(json, uris, views, inside);
        } catch (InputException e) {
            String fault = e.getMessage();
            return new GltfImage(inside, null, () -> {
                throw new IOException(fault);
            });
        }
    }

    private static GltfImage read(Json json, Uris uris, List<View> views, String inside) {
        Json uri = json.get("uri");
        if (!uri.exists()) {
            View view = json.get("bufferView").of(views, "buffer view");
            Source source = view.buffer().source();
            if (source == null) {
                throw json.get("bufferView").damaged("its buffer has no data");
            }
            return new GltfImage(inside, null, () -> source.open(view.offset(), view.length()));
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
