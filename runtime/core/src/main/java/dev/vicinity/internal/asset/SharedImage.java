package dev.vicinity.internal.asset;

import com.jme3.texture.Image;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.Pixels;
import dev.vicinity.internal.model.ImageSource;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** The one image of a texture, which is a white pixel until something needs its texels. */
final class SharedImage {
    interface Decoder {
        Image decode(ArtLoad load) throws IOException;
    }

    final Image image;
    final ImageSource source;

    private final Art art;
    private final Decoder decoder;
    private final Consumer<Exception> onFault;
    private volatile boolean decoded;

    SharedImage(Art art, ImageSource source, Decoder decoder, Consumer<Exception> onFault) {
        this.image = Pixels.blank(source.space());
        this.art = art;
        this.source = source;
        this.decoder = decoder;
        this.onFault = onFault;
    }

    boolean isDecoded() {
        return decoded;
    }

    /** While it is held. One that cannot be read becomes a placeholder. */
    void decode(Lease lease) {
        if (decoded) {
            return;
        }
        lease.beforeSlowWork();
        synchronized (this) {
            if (!decoded) {
                Image content = art.grow(lease, this::content);
                Pixels.fill(image, content);
                decoded = true;
            }
        }
    }

    private Image content(ArtLoad load) {
        try {
            Image content = decoder.decode(load);
            content.getData().forEach(load.memory()::add);
            return content;
        } catch (CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            LoadFaults.rethrowOutOfMemory(e);
            onFault.accept(e);
            return ImageDecoder.placeholder(load);
        }
    }
}
