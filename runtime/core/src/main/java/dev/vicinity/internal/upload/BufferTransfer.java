package dev.vicinity.internal.upload;

import com.jme3.renderer.opengl.GL;
import com.jme3.scene.VertexBuffer;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.stream.Stream;

/** A vertex or index buffer, sent in runs of its components. */
final class BufferTransfer implements Transfer {
    /** The shortest run, so that a tiny budget still ends. */
    private static final int LEAST_BYTES = 1024;

    private final OpenGl card;
    private final VertexBuffer buffer;
    private final Buffer data;
    private final int componentBytes;
    private int id = -1;
    private int sent;

    BufferTransfer(OpenGl card, VertexBuffer buffer) {
        this.card = card;
        this.buffer = buffer;
        this.data = buffer.getData();
        this.componentBytes = componentBytes(data);
    }

    static long bytesOf(VertexBuffer buffer) {
        return (long) buffer.getData().limit() * componentBytes(buffer.getData());
    }

    @Override
    public long leastBytes() {
        return Math.min(LEAST_BYTES, (long) (data.limit() - sent) * componentBytes);
    }

    @Override
    public long send(long most) {
        int target = card.bind(buffer);
        if (sent == 0) {
            id = buffer.getId();
            card.gl.glBufferData(target, bytesOf(buffer), usage());
        }
        int count = (int) Math.min(data.limit() - sent, Math.max(most, LEAST_BYTES) / componentBytes);
        long offset = (long) sent * componentBytes;
        Buffer run = data.slice(sent, count);
        if (run instanceof ByteBuffer bytes) {
            card.gl.glBufferSubData(target, offset, bytes);
        } else if (run instanceof ShortBuffer shorts) {
            card.gl.glBufferSubData(target, offset, shorts);
        } else if (run instanceof IntBuffer ints) {
            card.ext.glBufferSubData(target, offset, ints);
        } else {
            card.gl.glBufferSubData(target, offset, (FloatBuffer) run);
        }
        sent += count;
        if (isDone()) {
            buffer.clearUpdateNeeded();
        }
        return (long) count * componentBytes;
    }

    @Override
    public boolean isDone() {
        return sent == data.limit();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Buffers are equal by their content.
    public boolean isIntact() {
        return buffer.getData() == data && (sent == 0 || buffer.getId() == id);
    }

    private int usage() {
        return switch (buffer.getUsage()) {
            case Dynamic -> GL.GL_DYNAMIC_DRAW;
            case Stream -> GL.GL_STREAM_DRAW;
            default -> GL.GL_STATIC_DRAW;
        };
    }

    private static int componentBytes(Buffer data) {
        return data instanceof ByteBuffer ? Byte.BYTES : data instanceof ShortBuffer ? Short.BYTES : Float.BYTES;
    }
}
