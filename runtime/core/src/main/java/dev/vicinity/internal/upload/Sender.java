package dev.vicinity.internal.upload;

import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.TextureUnitException;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.util.NativeObject;
import dev.vicinity.internal.callback.Log;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends the pieces of requests through one renderer, as far as a frame's bytes go. */
final class Sender {
    private final RenderManager renderManager;
    private final Renderer renderer;

    /** Null under a renderer that is not jME's own, which can only be sent whole pieces. */
    private final @Nullable OpenGl gl;

    private final ShaderWarmer shaders;
    private final SkinStarter skins;

    /** By their buffer or image, which several requests may share. */
    private final IdentityHashMap<NativeObject, Transfer> transfers = new IdentityHashMap<>();

    private long bytesLeft;
    private boolean sentAny;
    private boolean compiled;
    private boolean warned;

    Sender(RenderManager renderManager) {
        this.renderManager = renderManager;
        this.renderer = renderManager.getRenderer();
        this.gl = OpenGl.of(renderer);
        this.skins = new SkinStarter(renderManager);
        this.shaders = new ShaderWarmer(renderManager, gl);
    }

    boolean isFor(RenderManager other) {
        return renderManager == other;
    }

    void begin(long bytes, Spatial root) {
        bytesLeft = bytes;
        sentAny = false;
        compiled = false;
        shaders.takeSurroundingsOf(root);
    }

    /** Returns false if the frame's budget ended it. */
    boolean sendAll(UploadRequest request) {
        for (Object piece = request.next(); piece != null; piece = request.next()) {
            if (!attempt(piece)) {
                return false;
            }
            abandon(request);
            request.pieces.removeFirst();
        }
        return true;
    }

    /** Forgets how far a request's first piece has come, since its memory may be freed or refilled now. */
    void abandon(UploadRequest request) {
        Object piece = request.pieces.peekFirst();
        transfers.remove(piece instanceof Texture texture ? texture.getImage() : piece);
    }

    /** A piece that the card refuses is left to jME, which reports it if it is ever drawn. */
    private boolean attempt(Object piece) {
        try {
            if (piece instanceof VertexBuffer buffer) {
                return send(buffer);
            }
            if (piece instanceof Spatial own) {
                skins.start(own);
                return true;
            }
            return piece instanceof Texture texture ? send(texture) : warm((Upload.Call) piece);
        } catch (RuntimeException | TextureUnitException e) {
            if (!warned) {
                warned = true;
                Log.warn("some art could not be sent to the graphics card ahead of time: " + e.getMessage());
            }
            return true;
        }
    }

    private boolean send(VertexBuffer buffer) {
        if (!buffer.isUpdateNeeded() || buffer.getData() == null || buffer.getUsage() == VertexBuffer.Usage.CpuOnly) {
            return true;
        }
        long bytes = BufferTransfer.bytesOf(buffer);
        OpenGl card = gl;
        if (card != null && (bytes > bytesLeft || transfers.containsKey(buffer))) {
            return advance(buffer, () -> new BufferTransfer(card, buffer));
        }
        if (!take(bytes)) {
            return false;
        }
        renderer.updateBufferData(buffer);
        return true;
    }

    private boolean send(Texture texture) throws TextureUnitException {
        Image image = texture.getImage();
        if (!image.isUpdateNeeded()) {
            return true;
        }
        long bytes = ImageTransfer.bytesOf(image);
        OpenGl card = gl;
        if (card != null
                && (bytes > bytesLeft || transfers.containsKey(image))
                && ImageTransfer.canSlice(card, texture)) {
            return advance(image, () -> new ImageTransfer(card, texture));
        }
        if (!take(bytes)) {
            return false;
        }
        renderer.setTexture(0, texture);
        return true;
    }

    /** A shader has no size, and takes long to compile, so a frame takes one. */
    private boolean warm(Upload.Call call) {
        if (compiled) {
            return false;
        }
        compiled = shaders.warm(call);
        return true;
    }

    private boolean advance(NativeObject object, Supplier<Transfer> start) {
        Transfer transfer = transfers.get(object);
        if (transfer == null || !transfer.isIntact()) {
            transfer = start.get();
            transfers.put(object, transfer);
        }
        while (!transfer.isDone()) {
            if (!fits(transfer.leastBytes())) {
                return false;
            }
            spend(transfer.send(bytesLeft));
        }
        return true;
    }

    private boolean take(long bytes) {
        boolean fits = fits(bytes);
        if (fits) {
            spend(bytes);
        }
        return fits;
    }

    /** The first thing in a frame always fits, so that what cannot be cut smaller goes alone. */
    private boolean fits(long bytes) {
        return !sentAny || bytes <= bytesLeft;
    }

    private void spend(long bytes) {
        bytesLeft -= bytes;
        sentAny = true;
    }
}
