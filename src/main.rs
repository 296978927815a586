#[global_allocator]
static ALLOCATOR: basicball::memory::CountingAllocator = basicball::memory::CountingAllocator;

fn main() {
    basicball::cli::main()
}
