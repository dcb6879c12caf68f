//! Values that people type.

pub fn parse_bytes(text: &str) -> Result<u64, String> {
    // `64M` means 64 MiB to judges and schedulers, where bytesize would read 64 million.
    let is_bare = text.ends_with(['K', 'M', 'G', 'T', 'k', 'm', 'g', 't']);
    let size = format!("{text}{}", if is_bare { "iB" } else { "" }).parse::<bytesize::ByteSize>();
    size.ok()
        .map(|size| size.as_u64())
        .filter(|&bytes| bytes > 0)
        .ok_or("write a size such as 500M or 8G".into())
}
