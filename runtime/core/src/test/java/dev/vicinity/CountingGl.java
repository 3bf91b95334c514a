package dev.vicinity;

import com.jme3.renderer.lwjgl.LwjglGL;
import com.jme3.renderer.lwjgl.LwjglGLExt;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;

/** OpenGL that counts the bytes of buffers and texels that it is sent, and the shader programs that it links. */
final class CountingGl extends LwjglGL {
    long bytes;
    int programs;

    final LwjglGLExt ext = new LwjglGLExt() {
        @Override
        public void glBufferData(int target, IntBuffer data, int usage) {
            count(data, Integer.BYTES);
            super.glBufferData(target, data, usage);
        }

        @Override
        public void glBufferSubData(int target, long offset, IntBuffer data) {
            count(data, Integer.BYTES);
            super.glBufferSubData(target, offset, data);
        }
    };

    @Override
    public void glBufferData(int target, FloatBuffer data, int usage) {
        count(data, Float.BYTES);
        super.glBufferData(target, data, usage);
    }

    @Override
    public void glBufferSubData(int target, long offset, FloatBuffer data) {
        count(data, Float.BYTES);
        super.glBufferSubData(target, offset, data);
    }

    @Override
    public void glBufferData(int target, ShortBuffer data, int usage) {
        count(data, Short.BYTES);
        super.glBufferData(target, data, usage);
    }

    @Override
    public void glBufferSubData(int target, long offset, ShortBuffer data) {
        count(data, Short.BYTES);
        super.glBufferSubData(target, offset, data);
    }

    @Override
    public void glBufferData(int target, ByteBuffer data, int usage) {
        count(data, Byte.BYTES);
        super.glBufferData(target, data, usage);
    }

    @Override
    public void glBufferSubData(int target, long offset, ByteBuffer data) {
        count(data, Byte.BYTES);
        super.glBufferSubData(target, offset, data);
    }

    @Override
    public void glTexImage2D(
            int target,
            int level,
            int inside,
            int width,
            int height,
            int border,
            int format,
            int type,
            ByteBuffer data) {
        count(data, Byte.BYTES);
        super.glTexImage2D(target, level, inside, width, height, border, format, type, data);
    }

    @Override
    public void glTexSubImage2D(
            int target, int level, int x, int y, int width, int height, int format, int type, ByteBuffer data) {
        count(data, Byte.BYTES);
        super.glTexSubImage2D(target, level, x, y, width, height, format, type, data);
    }

    @Override
    public void glCompressedTexImage2D(
            int target, int level, int inside, int width, int height, int border, ByteBuffer data) {
        count(data, Byte.BYTES);
        super.glCompressedTexImage2D(target, level, inside, width, height, border, data);
    }

    @Override
    public void glCompressedTexSubImage2D(
            int target, int level, int x, int y, int width, int height, int format, ByteBuffer data) {
        count(data, Byte.BYTES);
        super.glCompressedTexSubImage2D(target, level, x, y, width, height, format, data);
    }

    @Override
    public void glLinkProgram(int program) {
        programs++;
        super.glLinkProgram(program);
    }

    private void count(Buffer data, int bytesEach) {
        bytes += data == null ? 0 : (long) data.remaining() * bytesEach;
    }
}
