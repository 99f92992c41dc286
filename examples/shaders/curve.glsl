float reinhard(float x) { return x / (1.0 + x); }
