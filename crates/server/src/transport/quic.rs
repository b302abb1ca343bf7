//! How both ends set up QUIC: TLS 1.3 with a raw public key that the invitation pins, and small buffers.

use super::invitation::Fingerprint;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use ring::digest;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, ring as provider, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::sign::CertifiedKey;
use rustls::{CertificateError, DigitallySignedStruct, SignatureScheme};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, time::Duration};
use tokio::runtime::Runtime;

/// Names the greeting's layout. The game's protocol has a version of its own.
const ALPN: &[u8] = b"terrella/1";
/// What a connection may queue in each direction. Beyond it, the oldest packets are dropped.
const QUEUE_BYTES: usize = 64 * 1024;
const KEEP_ALIVE: Duration = Duration::from_secs(2);
const SILENCE_MS: u32 = 15_000;
/// The time in which a connection has to be encrypted and greeted.
pub const HANDSHAKE: Duration = Duration::from_secs(8);
/// The longest that closing waits for farewells to leave.
pub const PARTING: Duration = Duration::from_millis(250);

/// What comes before an Ed25519 seed in PKCS #8 (RFC 8410).
const PKCS8_HEADER: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

pub fn sha256(bytes: &[u8]) -> [u8; 32] {
    digest::digest(&digest::SHA256, bytes).as_ref().try_into().expect("SHA-256 has 32 bytes")
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but is small and quick to build"
)]
fn ciphers() -> CryptoProvider {
    provider::default_provider()
}

/// The thread on which connections are served, whatever the game's own is doing.
pub fn runtime() -> io::Result<Runtime> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(1).thread_name("terrella-quic").enable_all().build()
}

pub fn certified_key(seed: &[u8; 32]) -> CertifiedKey {
    let der = PrivatePkcs8KeyDer::from([PKCS8_HEADER, seed].concat());
    let key = provider::sign::any_eddsa_type(&der).expect("any 32 bytes are a seed");
    let public = key.public_key().expect("an Ed25519 key has one").to_vec();
    CertifiedKey::new(vec![public.into()], key)
}

/// `streams` is how many the other end may open.
fn transport(streams: u8) -> Arc<quinn::TransportConfig> {
    let mut config = quinn::TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0_u8.into())
        .receive_window(1024_u32.into())
        .stream_receive_window(1024_u32.into())
        .datagram_receive_buffer_size(Some(QUEUE_BYTES))
        .datagram_send_buffer_size(QUEUE_BYTES)
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_idle_timeout(Some(quinn::VarInt::from_u32(SILENCE_MS).into()));
    Arc::new(config)
}

pub fn server_config(seed: &[u8; 32]) -> quinn::ServerConfig {
    let key = AlwaysResolvesServerRawPublicKeys::new(Arc::new(certified_key(seed)));
    let mut tls = rustls::ServerConfig::builder_with_provider(ciphers().into())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring has TLS 1.3")
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(key));
    tls.alpn_protocols = vec![ALPN.to_vec()];
    tls.send_tls13_tickets = 0;
    let tls = QuicServerConfig::try_from(tls).expect("ring has QUIC's first cipher");
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(tls));
    config.transport_config(transport(1)).max_incoming(256).incoming_buffer_size(16 * 1024);
    config
}

pub fn client_config(pin: Arc<Pin>) -> quinn::ClientConfig {
    let mut tls = rustls::ClientConfig::builder_with_provider(ciphers().into())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring has TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(pin)
        .with_no_client_auth();
    tls.alpn_protocols = vec![ALPN.to_vec()];
    let tls = QuicClientConfig::try_from(tls).expect("ring has QUIC's first cipher");
    let mut config = quinn::ClientConfig::new(Arc::new(tls));
    config.transport_config(transport(0));
    config
}

/// Trusts the one key that has this fingerprint.
#[derive(Debug)]
pub struct Pin {
    fingerprint: Fingerprint,
    has_met_another: AtomicBool,
}

impl Pin {
    pub fn new(fingerprint: Fingerprint) -> Arc<Self> {
        Arc::new(Self { fingerprint, has_met_another: false.into() })
    }

    pub fn has_met_another(&self) -> bool {
        self.has_met_another.load(Ordering::Relaxed)
    }
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        key: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if sha256(key) != self.fingerprint {
            self.has_met_another.store(true, Ordering::Relaxed);
            return Err(CertificateError::ApplicationVerificationFailure.into());
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        key: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = ciphers().signature_verification_algorithms;
        verify_tls13_signature_with_raw_key(message, &key[..].into(), signed, &algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
