package dev.vicinity.internal.asset;

import com.jme3.texture.Image;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.Pixels;
import dev.vicinity.internal.asset.image.ImageDecoder;
import dev.vicinity.internal.model.ImageSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;

/** The one image of a texture, which is a white pixel until something needs its texels. */
final class SharedImage {
    interface Decoder {
        Image decode(ArtLoad load) throws IOException;
    }

    interface Measurer {
        long decodedBytes() throws IOException;
    }

    final Image image;
    final ImageSource source;

    final Art art;

    /** Asks the cache for the same texture, which is another object if this one has gone. It does not refer to this. */
    final Function<Lease, SharedImage> request;

    /** Under the lock of {@link LentBlanks}. */
    boolean isLentBlank;

    private final Decoder decoder;
    private final Measurer measurer;
    private final Consumer<Exception> onFault;
    private volatile boolean decoded;

    /** What its header says that it will take, or -1 until that is read. */
    private volatile long expectedBytes = -1;

    SharedImage(
            Art art,
            ImageSource source,
            Decoder decoder,
            Measurer measurer,
            Function<Lease, SharedImage> request,
            Consumer<Exception> onFault) {
        this.image = Pixels.blank(source.space());
        this.art = art;
        this.source = source;
        this.request = request;
        this.decoder = decoder;
        this.measurer = measurer;
        this.onFault = onFault;
    }

    boolean isDecoded() {
        return decoded;
    }

    /** While it is held: what its texels take, or will. One that cannot be read takes nothing. */
    long decodedBytes() {
        if (decoded) {
            return image.getData().stream().mapToLong(ByteBuffer::capacity).sum();
        }
        if (expectedBytes < 0) {
            try {
                expectedBytes = measurer.decodedBytes();
            } catch (IOException | RuntimeException e) {
                expectedBytes = 0;
                onFault.accept(e);
            }
        }
        return expectedBytes;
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

    /** Its texels as a new image, in memory that belongs to the load. */
    Image content(ArtLoad load) {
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
