/** Safari, every browser on an iPhone, and WebKitGTK. */
export const isWebKit = (): boolean => navigator.vendor.startsWith("Apple");
